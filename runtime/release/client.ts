// Live upgrades, for Node and for web pages. It imports nothing, and is given a connected client.
import type { Client, Message, Reply } from '../client.js';

export interface Release {
  number: number;
  /** The SHA-256 of the bundle, in hex. */
  hash: string;
  size: number;
}

export interface Proposal extends Release {
  proposer: string;
  isUploaded: boolean;
  /** Until then, a 1 for each part that has come. */
  parts?: string;
  approvals: string[];
  revoked: string[];
  cancels: string[];
  /** Once it is approved: the last ledger that the old code serves. */
  switchLedger?: number;
}

export interface Ended extends Release {
  ledger: number;
  outcome: 'switched' | 'failed' | 'cancelled' | 'superseded';
  code?: string;
  error?: string;
}

export interface Status {
  contractId: string;
  /** Missing where there have never been upgrade keys. */
  ledger?: number;
  yourKey: string;
  /** False if the code cannot change. */
  liveUpgrade:
    { keys: string[]; threshold: number; delayLedgers: number; exportKeys: string[] } | false;
  /** Null while the deployed code runs. */
  running: (Release & { ledger: number }) | null;
  proposals: Proposal[];
  /** The last 20, the latest first. */
  ended: Ended[];
  /** For an export key: what this node saw when a switch last failed. */
  detail?: string;
  exported?: Snapshot;
  nextNumber: number;
  partBytes: number;
  maxBytes: number;
}

export interface Snapshot {
  ledger: number;
  timestamp: number;
  hash: string;
  size: number;
}

export interface Vote extends Omit<Release, 'size'> {
  approvals?: number;
  threshold?: number;
  switchLedger?: number;
  outcome?: 'cancelled';
}

/** What `evernode-mcp simulate --state` reads. */
export interface ExportedState extends Omit<Snapshot, 'size'> {
  format: 'evernode-dapp-state';
  version: 1;
  contractId: string;
  isUpgradable: true;
  /** In base64. */
  files: Record<string, string>;
}

/** `number` is needed only where two proposals have one hash. */
export interface Upgrades {
  status(): Promise<Status>;
  /** Uploads a bundle, or what an earlier try left out. It approves nothing. */
  propose(bundle: Uint8Array, onProgress?: (done: number, all: number) => void): Promise<Release>;
  approve(hash: string, number?: number): Promise<Vote>;
  revoke(hash: string, number?: number): Promise<Vote>;
  cancel(hash: string, number?: number): Promise<Vote>;
  /** The bytes of a proposal or of the running release, checked against the hash. */
  fetch(hash: string): Promise<Uint8Array>;
  /** `confirm` may throw, as when other nodes know another hash. */
  exportState(confirm?: (snapshot: Snapshot) => Promise<void>): Promise<ExportedState>;
}

export class Refused extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

/** Well within a round's inputs from one user. */
const PARTS_AT_ONCE = 64;
/** hotpocket-js-client takes the clock for a nonce, and two inputs in one millisecond clash. */
const PART_GAP_MS = 3;

function toBase64(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += 8192) {
    text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  }
  return btoa(text);
}

export async function hashOf(bytes: Uint8Array): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes as never));
  return [...digest].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}

function filesIn(packed: Uint8Array): Record<string, string> {
  let at = packed.indexOf(10) + 1;
  const listing: [string, number][] = JSON.parse(new TextDecoder().decode(packed.subarray(0, at)));
  return Object.fromEntries(
    listing.map(([name, size]) => [name, toBase64(packed.subarray(at, (at += size)))]),
  );
}

function fieldsOf<Fields>(reply: Reply<Fields>): Fields {
  if (!reply.ok) throw new Refused(reply.code, reply.error);
  const envelope = ['ok', 'cmd', 'requestId'];
  const fields = Object.entries(reply).filter(([name]) => !envelope.includes(name));
  return Object.fromEntries(fields) as Fields;
}

function only<Item extends Release>(items: Item[], hash: string, number?: number): Item {
  const found = items.filter(
    (each) => each.hash === hash.trim().toLowerCase() && each.number === (number ?? each.number),
  );
  if (found.length === 1) return found[0] as Item;
  const listed = (some: Item[]): string =>
    some.map((each) => `${each.number} is ${each.hash}`).join(', ') || 'none';
  throw found.length === 0
    ? new Refused('wrong-hash', `No proposal has that hash. Open now: ${listed(items)}.`)
    : new Refused('ambiguous', `Give the proposal's number too: ${listed(found)}.`);
}

export function upgrades(client: Client): Upgrades {
  const send = async <Fields>(message: Message): Promise<Fields> =>
    fieldsOf(await client.send<Fields>(message));

  async function status(): Promise<Status> {
    const reply = await client.read<Status>({ cmd: 'release.status' });
    if (reply.ok ? 'liveUpgrade' in reply : reply.code !== 'unknown-command')
      return fieldsOf(reply);
    throw new Refused('no-launcher', 'This contract was deployed with no launcher.');
  }

  async function download(ask: Message, { hash, size }: Snapshot | Release): Promise<Uint8Array> {
    const bytes = new Uint8Array(size);
    for (let offset = 0; offset < size;) {
      const { data } = fieldsOf(await client.read<{ data: string }>({ ...ask, offset }));
      const part = atob(data).slice(0, size - offset);
      if (part.length === 0) break;
      for (let at = 0; at < part.length; at += 1) bytes[offset++] = part.charCodeAt(at);
    }
    if ((await hashOf(bytes)) === hash) return bytes;
    throw new Refused('wrong-hash', `What this node sent does not have the hash ${hash}.`);
  }

  const vote = (cmd: string) => async (hash: string, number?: number) => {
    const { contractId, proposals } = await status();
    const proposal = only(proposals, hash, number);
    return send<Vote>({ cmd, contractId, number: proposal.number, hash: proposal.hash });
  };

  const propose: Upgrades['propose'] = async (bundle, onProgress) => {
    const { contractId, proposals, nextNumber, partBytes, yourKey } = await status();
    const [hash, size] = [await hashOf(bundle), bundle.length];
    const begun = proposals.find((each) => each.hash === hash && each.proposer === yourKey);
    const subject = { contractId, number: begun?.number ?? nextNumber, hash };
    await send({ cmd: 'release.propose', ...subject, size });
    const all = Array.from({ length: Math.ceil(size / partBytes) }, (_, part) => part);
    const missing = all.filter((part) => !begun?.isUploaded && begun?.parts?.[part] !== '1');
    while (missing.length > 0) {
      onProgress?.(all.length - missing.length, all.length);
      const sent = missing.splice(0, PARTS_AT_ONCE).map(async (part, index) => {
        await new Promise((resolve) => setTimeout(resolve, index * PART_GAP_MS));
        const data = toBase64(bundle.subarray(part * partBytes, (part + 1) * partBytes));
        await send({ cmd: 'release.upload', ...subject, part, data });
      });
      await Promise.all(sent);
    }
    return { number: subject.number, hash, size };
  };

  return {
    status,
    propose,
    approve: vote('release.approve'),
    revoke: vote('release.revoke'),
    cancel: vote('release.cancel'),
    async fetch(hash) {
      const { running, proposals } = await status();
      const all = [...(running ? [running] : []), ...proposals.filter((each) => each.isUploaded)];
      const first = all.find((each) => each.hash === hash.trim().toLowerCase());
      const release = only<Release>(all, hash, first?.number);
      return download({ cmd: 'release.fetch', number: release.number }, release);
    },
    async exportState(confirm) {
      const { contractId } = await status();
      const snapshot = await send<Snapshot>({ cmd: 'release.export', contractId });
      const { ledger, timestamp, hash } = snapshot;
      try {
        await confirm?.(snapshot);
        const files = filesIn(await download({ cmd: 'release.export-part', hash }, snapshot));
        const facts = { contractId, ledger, timestamp, hash, files };
        return { format: 'evernode-dapp-state', version: 1, isUpgradable: true, ...facts };
      } finally {
        // The nodes drop their copy by themselves in the end.
        await client.send({ cmd: 'release.export-end', hash }).catch(() => undefined);
      }
    },
  };
}
