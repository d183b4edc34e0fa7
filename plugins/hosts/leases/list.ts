import { isValidClassicAddress } from 'ripple-address-codec';
import { KernelError } from '../../../core/index.js';
import { heartbeatAge } from '../../hotpocket/index.js';
import { readHistory, type Transaction } from '../ledger/history.js';
import { readAccount, readAddressRecord } from '../ledger/hosts.js';
import { isActive, nowSeconds } from '../ledger/moments.js';
import { targetOf, type Target } from '../ledger/networks.js';
import { describeFailure, forEachAtOnce, type XahauServer } from '../ledger/server.js';
import { takeSnapshot, type Snapshot } from '../ledger/snapshot.js';
import { readLeaseTokens, type LeaseToken } from '../ledger/tokens.js';
import type { Services } from '../services.js';
import type { Lease, LeaseList, LeaseRequest } from '../tools/list-leases.js';
import { ENDED_WITHIN_SECONDS, endedLeases } from './ended.js';
import { parseTarget, planExtension, type HeldLease } from './extension.js';
import { isoTime, isPurchase, lifeOf } from './life.js';

type Health = Pick<Lease, 'hostHealth' | 'hostReputation' | 'heartbeatAgeSeconds' | 'domain'>;

const HEALTH_NOTES: Partial<Record<Lease['hostHealth'], string>> = {
  inactive: 'The host has missed its heartbeat, so the instance may be down.',
  unregistered: 'The host is not in the registry, so the instance is probably gone.',
};

interface Reading {
  server: XahauServer;
  snapshot: Snapshot;
  tenant: string;
  tokens: LeaseToken[];
}

async function readHealth({ server, snapshot }: Reading, host: string): Promise<Health> {
  const record = await readAddressRecord(server, snapshot, host);
  if (!record) return { hostHealth: 'unregistered' };
  const age = heartbeatAge(record);
  return {
    hostHealth: isActive(snapshot.moments, record.lastHeartbeatIndex) ? 'active' : 'inactive',
    hostReputation: record.hostReputation,
    heartbeatAgeSeconds: age === Infinity ? undefined : age,
    domain: (await readAccount(server, snapshot, host)).domain,
  };
}

/** Back to the purchase of every lease that is held or ended of late. What is read stays valid. */
async function readEnoughHistory(reading: Reading, into: Transaction[]): Promise<void> {
  const { server, snapshot, tenant, tokens } = reading;
  const since = nowSeconds() - ENDED_WITHIN_SECONDS;
  const sought = new Set<string | undefined>(tokens.map(({ index }) => index));
  for await (const page of readHistory(server, tenant, snapshot.ledger)) {
    into.push(...page);
    for (const each of page) {
      if (each.burntUri && each.from !== tenant && each.time >= since) sought.add(each.tokenId);
      if (isPurchase(each, tenant)) sought.delete(each.tokenId);
    }
    if (sought.size === 0 && (into.at(-1)?.time ?? Infinity) < since) return;
  }
}

async function openTenant(target: Target, tenant: string): Promise<Reading> {
  const { server, network } = target;
  // Never cached: whoever has just paid, and sees no change, pays again.
  const snapshot = await takeSnapshot(target);
  const tokens = await readLeaseTokens(server, tenant, snapshot.ledger);
  if (!tokens) {
    throw new KernelError('NOT_FOUND', `There is no account ${tenant} on Xahau ${network}.`, {
      hint: 'Check the address and `network`.',
    });
  }
  // A host holds its own offers.
  const leased = tokens.filter(({ Issuer }) => Issuer !== tenant && isValidClassicAddress(Issuer));
  return { server, snapshot, tenant, tokens: leased };
}

function describeHeld(
  { snapshot, tenant, tokens }: Reading,
  history: readonly Transaction[],
  healths: ReadonlyMap<string, Health>,
  now: number,
): HeldLease[] {
  const held = tokens.map(({ index: name, Issuer: host, price }): HeldLease => {
    const evrPerMoment = Number(price);
    const life = lifeOf(
      { name, tenant, host, price: evrPerMoment },
      history,
      snapshot.moments,
      now,
    );
    const { state, expiry } = life;
    const health = healths.get(host) ?? { hostHealth: 'unknown' };
    const notes = [HEALTH_NOTES[health.hostHealth] ?? [], life.notes].flat();
    const end =
      expiry === undefined ? {} : { expiresAt: isoTime(expiry), secondsLeft: expiry - now };
    return { life, price, lease: { name, host, evrPerMoment, state, ...end, ...health, notes } };
  });
  const order = ({ life }: HeldLease): number => life.expiry ?? Number.MAX_SAFE_INTEGER;
  return held.sort((a, b) => order(a) - order(b));
}

async function report(
  target: Target,
  tenant: string,
  until: number | undefined,
  signal: AbortSignal,
): Promise<LeaseList> {
  const { server, network } = target;
  const reading = await openTenant(target, tenant);
  const { snapshot, tokens } = reading;
  const sequence = until && (await readAccount(server, snapshot, tenant)).sequence;
  const history: Transaction[] = [];
  const healths = new Map<string, Health>();
  const hosts = [...new Set(tokens.map(({ Issuer }) => Issuer))];
  const noting = (what: string) => (error: unknown) => `${what} ${describeFailure(error, signal)}`;
  const failures = await Promise.all([
    readEnoughHistory(reading, history).catch(
      noting('The history was read only in part, so an expiry or an ended lease may be missing.'),
    ),
    forEachAtOnce(hosts, async (host) => {
      healths.set(host, await readHealth(reading, host));
    }).catch(noting("Not every host's health could be read.")),
  ]);

  const now = nowSeconds();
  const held = describeHeld(reading, history, healths, now);
  const plan = until
    ? planExtension(held, { tenant, network, until, sequence }, snapshot)
    : undefined;
  const ended = endedLeases(tenant, history, snapshot.moments, now);
  const unknown = held.filter(({ life }) => life.state === 'unknown').length;
  const notes = [
    held.length === 0 && `This account holds no lease on ${network}.`,
    ...failures,
    unknown > 0 &&
      `The expiry of ${unknown} lease(s) is unknown, and may be the soonest. A server with a longer history may know it.`,
    ended.length > 0 && `${ended.length} lease(s) ended in the last 7 days.`,
    ...(plan?.notes ?? []),
  ];
  return {
    tenant,
    network,
    source: server.source,
    ledger: snapshot.ledger,
    leases: plan?.leases ?? held.map(({ lease }) => lease),
    ended,
    extension: plan?.extension,
    note: notes.filter(Boolean).join(' ') || undefined,
  };
}

export function listLeasesOf(services: Services, request: LeaseRequest): Promise<LeaseList> {
  const { tenant, network, extend_to: date } = request;
  // Neither sent nor repeated, since what is pasted by mistake may be a secret.
  if (!isValidClassicAddress(tenant)) {
    throw new KernelError('INVALID_ARGUMENTS', 'tenant is not a valid Xahau address.', {
      hint: 'Give the address that starts with r, in its own letter case, and never the secret.',
    });
  }
  const until = date ? parseTarget(date, nowSeconds()) : undefined;
  const target = targetOf(services, network);
  return target.server.within(Infinity, (server) =>
    report({ ...target, server }, tenant, until, services.signal),
  );
}
