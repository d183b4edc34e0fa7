// What is believed of a node's messages. A node is a stranger, so none of its text passes as it is.
import { z } from '../../../core/index.js';

const MAX_UNL = 1000;
const MAX_ROUND_MS = 3_600_000;

const key = z
  .string()
  .regex(/^ed[\da-f]{64}$/i)
  .toLowerCase();
const hash = z
  .string()
  .regex(/^[\da-f]{64}$/i)
  .toLowerCase();
const seqNo = z.int().min(0);

export const challengeSchema = z.object({
  type: z.literal('user_challenge'),
  hp_version: z.string(),
  contract_id: z.string(),
});

export const welcomeSchema = z.object({
  type: z.literal('server_challenge_response'),
  pubkey: key,
});

export const statusSchema = z.object({
  ledgerSeqNo: seqNo,
  ledgerHash: hash,
  voteStatus: z.enum(['synced', 'desync', 'unreliable', 'unknown']).catch('unknown'),
  roundTime: z.int().min(1).max(MAX_ROUND_MS),
  contractExecutionEnabled: z.boolean().catch(true),
  weaklyConnected: z.boolean().catch(false),
  currentUnl: z
    .array(key)
    .max(MAX_UNL)
    .transform((keys) => [...new Set(keys)].sort()),
  peers: z
    .array(z.unknown())
    .transform(({ length }) => length)
    .optional()
    .catch(undefined),
});

export const ledgerSchema = z.object({ seqNo, hash, timestamp: z.number() });

export type NodeStatus = z.output<typeof statusSchema>;
export type NodeLedger = z.output<typeof ledgerSchema>;

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
