import { encodeAccountID } from 'ripple-address-codec';
import { isToolError, KernelError, z, type ToolError } from '../../../core/index.js';
import type { Moments } from './moments.js';
import type { Target } from './networks.js';
import { NAMESPACE, STATE_KEYS } from './records.js';
import { serverFailed } from './reply.js';
import type { XahauServer } from './server.js';

export const SNAPSHOT_TTL_MS = 30_000;
const HOOK_DEFAULTS = { size: 3600, heartbeatFrequency: 1 };

/** One validated ledger, and Evernode's configuration in it. */
export interface Snapshot {
  ledger: number;
  governor: string;
  evrIssuer: string;
  moments: Moments;
}

export const hex = z.string().regex(/^([0-9a-f]{2})*$/i);

const entrySchema = z.object({
  node: z.object({ HookStateData: hex }),
  ledger_index: z.coerce.number().int().positive().optional(),
});

const readEntry = (
  server: XahauServer,
  account: string,
  key: string,
  ledger: number | 'validated',
): Promise<z.output<typeof entrySchema> | undefined> =>
  server.call(
    'ledger_entry',
    { hook_state: { account, key, namespace_id: NAMESPACE }, ledger_index: ledger },
    entrySchema,
    ['entryNotFound', 'actNotFound'],
  );

export async function readState(
  server: XahauServer,
  { governor, ledger }: Pick<Snapshot, 'governor' | 'ledger'>,
  key: string,
): Promise<Buffer | undefined> {
  const entry = await readEntry(server, governor, key, ledger);
  return entry && Buffer.from(entry.node.HookStateData, 'hex');
}

function noRegistry({ server, network, governor }: Target): ToolError {
  const moved = " Testnet's governor changes at times: set EVERNODE_MCP_TESTNET_GOVERNOR.";
  return new KernelError(
    'SERVICE_FAILED',
    `The Xahau server ${server.source} has no Evernode registry at the ${network} governor ${governor}.`,
    { hint: `Check that it is a ${network} server.${network === 'testnet' ? moved : ''}` },
  );
}

const u16 = (data: Buffer | undefined): number | undefined =>
  data && data.length >= 2 ? data.readUInt16LE() : undefined;

export async function takeSnapshot(target: Target): Promise<Snapshot> {
  const { server, governor } = target;
  const first = await readEntry(server, governor, STATE_KEYS.evrIssuer, 'validated');
  if (!first) throw noRegistry(target);
  const ledger = first.ledger_index;
  if (ledger === undefined) throw serverFailed(server.source, 'named no validated ledger');

  const read = (key: string): Promise<Buffer | undefined> =>
    readState(server, { governor, ledger }, key);
  const [base, size, frequency] = await Promise.all([
    read(STATE_KEYS.momentBase),
    read(STATE_KEYS.momentSize),
    read(STATE_KEYS.heartbeatFrequency),
  ]);
  const issuer = Buffer.from(first.node.HookStateData, 'hex');
  if (issuer.length !== 20 || !base || base.length < 12) throw noRegistry(target);
  if (base[12] === 0) {
    throw serverFailed(server.source, 'has a registry that counts moments in ledgers, not time');
  }
  return {
    ledger,
    governor,
    evrIssuer: encodeAccountID(issuer),
    moments: {
      base: Number(base.readBigUInt64LE()),
      numberAtBase: base.readUInt32LE(8),
      size: u16(size) || HOOK_DEFAULTS.size,
      heartbeatFrequency: u16(frequency) ?? HOOK_DEFAULTS.heartbeatFrequency,
    },
  };
}

const keyOf = ({ governor }: { governor: string }): string => `snapshot:${governor}`;

export const recentSnapshot = (target: Target): Promise<Snapshot> =>
  target.server.cached(keyOf(target), SNAPSHOT_TTL_MS, (server) =>
    takeSnapshot({ ...target, server }),
  );

/** A cached read in a snapshot. If the server cannot serve that ledger, the next call takes another. */
export async function cachedIn<T>(
  server: XahauServer,
  snapshot: Snapshot,
  { key, ttlMs }: { key: string; ttlMs: number },
  load: (server: XahauServer) => Promise<T>,
): Promise<T> {
  try {
    return await server.cached(`${snapshot.governor}:${key}`, ttlMs, load);
  } catch (error) {
    if (isToolError(error) && error.code === 'SERVICE_FAILED') await server.forget(keyOf(snapshot));
    throw error;
  }
}
