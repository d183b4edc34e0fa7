// What a node does by itself: it asks its servers, signs the payment that is committed to state,
// and submits it once state holds enough signatures. Only its report can reach state.
import type { Observer } from '../contract.js';
import { agree, isView } from './agree.js';
import { isResting, noteResults, readRests } from './back-off.js';
import { lookAt, type Look } from './look.js';
import { withServer } from './server.js';
import { distinctServers, type Settings } from './settings.js';
import { assemble, signingKey, signShare } from './signing.js';
import type { InFlight, Question, SettledState, Share, View } from './types.js';

const MAX_SERVERS_ASKED = 5;

export type Report = View & { share?: Share };
type Node = Observer<SettledState>;

// The path of a URL may hold an API key.
function log(url: string, message: unknown): void {
  console.error(`settlement: ${new URL(url).host}: ${String(message)}`);
}

/** With many servers, each node starts at another, to spread the load. */
function serversOf({ unl, publicKey }: Node, settings: Settings): string[] {
  const all = distinctServers(settings);
  const first = unl.indexOf(publicKey) % all.length;
  return [...all.slice(first), ...all.slice(0, first)].slice(0, MAX_SERVERS_ASKED);
}

async function askAll(
  servers: string[],
  asked: Question,
  settings: Settings,
  ledger: number,
): Promise<Map<string, Look>> {
  const rests = readRests();
  const urls = servers.filter((url) => !isResting(rests, url, ledger));
  const answers = await Promise.all(
    urls.map(async (url): Promise<[string, Look][]> => {
      try {
        const look = await withServer(url, settings.serverTimeoutMs, (rpc) =>
          lookAt(rpc, asked, settings),
        );
        return isView(look) ? [[url, look]] : [];
      } catch (error) {
        log(url, error);
        return [];
      }
    }),
  );
  const looks = new Map(answers.flat());
  const failed = urls.filter((url) => !looks.has(url));
  noteResults(rests, ledger, [...looks.keys()], failed);
  return looks;
}

/** The reply is only logged: what became of a payment is read from validated ledgers. */
async function submit(inFlight: InFlight, looks: Map<string, Look>, ms: number): Promise<void> {
  const { id, payment, shares } = inFlight;
  const blobs = new Map<string, string | undefined>();
  const submissions = [...looks].map(async ([url, { signerList }]) => {
    if (!signerList || Object.keys(shares).length === 0) return;
    try {
      const list = JSON.stringify(signerList);
      if (!blobs.has(list)) blobs.set(list, assemble(payment, Object.values(shares), signerList));
      const blob = blobs.get(list);
      if (!blob) return log(url, `payout ${id} waits for signatures from listed signers.`);
      const { engine_result: result } = await withServer(url, ms, (rpc) =>
        rpc<{ engine_result: string }>('submit', { tx_blob: blob }),
      );
      if (result !== 'tesSUCCESS') log(url, `payout ${id} was submitted: ${result}`);
    } catch (error) {
      log(url, `payout ${id} may not have been submitted: ${String(error)}`);
    }
  });
  await Promise.all(submissions);
}

function shareOf({ payment }: InFlight, node: Node, settings: Settings): Share | undefined {
  try {
    return signShare(payment, signingKey(node.privateKey, settings));
  } catch (error) {
    console.error(`settlement: this node cannot sign: ${String(error)}`);
    return undefined;
  }
}

/** Gives a report only if there is news, and only what a majority of its servers show alike. */
export async function observe(
  asked: Question,
  node: Node,
  settings: Settings,
): Promise<Report | undefined> {
  const servers = serversOf(node, settings);
  const looks = await askAll(servers, asked, settings, node.ledger);
  const ids = asked.priced.map(({ id }) => id);
  const view = agree([...looks.values()], Math.floor(servers.length / 2) + 1, ids);
  if (!view) return undefined;

  const { events, tip, quotes } = view;
  const inFlight = node.state.settlement?.inFlight;
  if (!inFlight) return events.length > 0 || Object.keys(quotes).length > 0 ? view : undefined;
  const { payment, shares } = inFlight;
  const isClear = tip?.sequence === payment.Sequence && events.every(({ kind }) => kind !== 'out');
  if (!isClear) return events.length > 0 ? view : undefined;
  if (tip.height >= payment.LastLedgerSequence) return view;

  await submit(inFlight, looks, settings.serverTimeoutMs);
  const share = shares[node.publicKey] ? undefined : shareOf(inFlight, node, settings);
  return share || events.length > 0 ? { ...view, share } : undefined;
}
