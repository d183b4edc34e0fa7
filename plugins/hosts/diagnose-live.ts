import { isValidClassicAddress } from 'ripple-address-codec';
import { describeHost } from './diagnose.js';
import type { Host } from './host.js';
import { mayBackUp, NO_SERVER_NAMED, reachBackup, reachBackupSoon } from './ledger/backup.js';
import { Inspector } from './ledger/inspect.js';
import { targetOf, type Target } from './ledger/networks.js';
import { hasSeveralPrices } from './ledger/offers.js';
import { describeFailure } from './ledger/server.js';
import { recentSnapshot, type Snapshot } from './ledger/snapshot.js';
import { OnLedger, OnLedgerFailure } from './onledger.js';
import type { Services } from './services.js';
import type { Diagnosis, DiagnosisRequest } from './tools/host-diagnostics.js';

const notFound = (note: string): Diagnosis => ({ found: false, redFlags: [], note });

async function diagnoseOnLedger(
  { server, network }: Target,
  snapshot: Snapshot,
  known: Host,
): Promise<Diagnosis> {
  const inspector = new Inspector(server, snapshot);
  const where = `Xahau ${network} (${server.source}, ledger ${snapshot.ledger})`;
  const registered = await inspector.registered(known);
  if (!registered) {
    const hint = isValidClassicAddress(known.address) ? '' : ' The address fails its checksum.';
    return notFound(`The host was not found in the registry on ${where}.${hint}`);
  }
  const { host, offers } = await inspector.offering(await inspector.withDomain(registered));
  const notes = [
    `Its heartbeat and offers were read on ${where}.`,
    offers.unsound > 0 && `${offers.unsound} unsound offer(s) are not counted.`,
    hasSeveralPrices(offers) && 'Its offers differ in price: this is that of the first.',
  ];
  const note = notes.filter(Boolean).join(' ');
  return { ...describeHost(host, true, offers), confirmed: true, note };
}

/** `reach` opens the ledger, and `because` says why OnLedger is not the source. */
async function fromLedger(
  { signal }: Services,
  target: Target,
  address: string,
  reach: (target: Target) => Promise<Snapshot>,
  because = '',
): Promise<Diagnosis> {
  const diagnosis = await target.server
    .within(Infinity, async (server) =>
      diagnoseOnLedger({ ...target, server }, await reach({ ...target, server }), { address }),
    )
    .catch((error: unknown) => notFound(describeFailure(error, signal)));
  const note = `${because} ${diagnosis.note}`.trim();
  return { ...diagnosis, address, source: target.server.source, note };
}

async function confirm(services: Services, target: Target, listed: Host): Promise<Diagnosis> {
  const unconfirmed = (why: string): Diagnosis => ({
    ...describeHost(listed, true),
    confirmed: false,
    note: `Its heartbeat, price and free slots are unconfirmed. ${why}`,
  });
  if (!mayBackUp(services.settings)) return unconfirmed(NO_SERVER_NAMED);
  try {
    const snapshot = await reachBackupSoon(services, target);
    return await target.server.within(services.settings.timeoutMs, (server) =>
      diagnoseOnLedger({ ...target, server }, snapshot, listed),
    );
  } catch (error) {
    return unconfirmed(describeFailure(error, services.signal));
  }
}

export async function diagnoseLive(
  services: Services,
  { address = '', network, source }: DiagnosisRequest,
): Promise<Diagnosis> {
  if (address === '') return notFound('Give `address` to look a host up, or `host` to judge one.');
  // Neither sent nor repeated, since what is pasted by mistake may be a secret.
  if (!/^r[\w-]{1,63}$/.test(address)) {
    return notFound('That is not a host address, which starts with r. Nothing was looked up.');
  }
  const target = targetOf(services, network);
  if (network === 'testnet' || source === 'ledger') {
    return fromLedger(services, target, address, recentSnapshot);
  }
  const onLedger = new OnLedger(services);
  try {
    const diagnosis = await confirm(services, target, await onLedger.find(address));
    return { ...diagnosis, address, source: onLedger.source };
  } catch (error) {
    if (!(error instanceof OnLedgerFailure)) throw error;
    return mayBackUp(services.settings)
      ? fromLedger(services, target, address, (to) => reachBackup(services, to), error.message)
      : { ...notFound(`${error.message} ${NO_SERVER_NAMED}`), address, source: onLedger.source };
  }
}
