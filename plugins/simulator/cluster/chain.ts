import { readConfig, votesNeeded, type ContractConfig } from '../../hotpocket/index.js';
import type { Ledger, User } from '../runtime/protocol.js';
import { PATCH_CONFIG, type Tree } from '../runtime/tree.js';
import { sha256 } from '../scenario/keys.js';

/** The agreed side of a cluster, between two ledgers. Each function here gives a new one. */
export interface Chain {
  readonly contractId: string;
  /** Of the last ledger. */
  readonly seqNo: number;
  readonly hash: string;
  /** Of the next ledger. */
  readonly timestamp: number;
  readonly config: ContractConfig;
}

export function startChain(seed: number, timestamp: number, config: ContractConfig): Chain {
  const hash = sha256(`genesis ${seed}`).toString('hex');
  const contractId = hash.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
  return { contractId, seqNo: 0, hash, timestamp, config };
}

export const votesNeededOn = ({ config }: Chain): number =>
  votesNeeded(config.unl.length, config.consensus.threshold);

export const canSpareNode = (chain: Chain): boolean =>
  votesNeededOn(chain) < chain.config.unl.length;

export const advance = (chain: Chain, ms: number): Chain => ({
  ...chain,
  timestamp: chain.timestamp + ms,
});

/** The chain after this many ledgers, the last of which holds these users' inputs. */
export function extend(chain: Chain, count: number, users: readonly User[] = []): Chain {
  if (count === 0) return chain;
  const { roundtime } = chain.config.consensus;
  const closedAt = chain.timestamp + (count - 1) * roundtime;
  const inputs = users.flatMap(({ key, inputs }) =>
    inputs.flatMap(({ bytes }) => [Buffer.from(key), bytes]),
  );
  const hash = sha256(Buffer.concat([Buffer.from(`${chain.hash} ${closedAt}`), ...inputs]));
  return {
    ...chain,
    seqNo: chain.seqNo + count,
    hash: hash.toString('hex'),
    timestamp: closedAt + roundtime,
  };
}

/** What a contract is told of the chain's last ledger. */
export function ledgerOf(chain: Chain, users: User[], isReadonly: boolean): Ledger {
  const { contractId, seqNo, hash, config } = chain;
  const timestamp = chain.timestamp - (isReadonly ? 0 : config.consensus.roundtime);
  return { contractId, seqNo, hash, timestamp, isReadonly, users, unl: config.unl };
}

const configs = new WeakMap<object, ContractConfig | string>();

/** The config in a tree, or what is wrong with it. */
export function configIn(tree: Tree): ContractConfig | string {
  const entry = tree.get(PATCH_CONFIG);
  if (!entry) return readConfig(undefined);
  const config = configs.get(entry) ?? readConfig(entry.content);
  configs.set(entry, config);
  return config;
}
