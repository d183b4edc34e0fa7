import { readConfig, votesNeeded, type ContractConfig } from '../../hotpocket/index.js';
import type { Ledger, User } from '../runtime/protocol.js';
import { PATCH_CONFIG, type Tree } from '../runtime/tree.js';
import { sha256 } from '../scenario/keys.js';

/** The agreed side of a cluster: ledger numbers, hashes and time, and the config in force. */
export class Chain {
  private readonly contractId: string;
  private seqNo = 0;
  private hash: string;

  constructor(
    seed: number,
    private nextTimestamp: number,
    public config: ContractConfig,
  ) {
    this.hash = sha256(`genesis ${seed}`).toString('hex');
    this.contractId = this.hash.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
  }

  get votesNeeded(): number {
    return votesNeeded(this.config.unl.length, this.config.consensus.threshold);
  }

  advance(ms: number): void {
    this.nextTimestamp += ms;
  }

  closeLedger(users: User[]): Ledger {
    const inputs = users.flatMap(({ key, inputs }) =>
      inputs.flatMap(({ bytes }) => [Buffer.from(key), bytes]),
    );
    this.seqNo++;
    this.hash = sha256(
      Buffer.concat([Buffer.from(`${this.hash} ${this.nextTimestamp}`), ...inputs]),
    ).toString('hex');
    const ledger = this.describe(users, false);
    this.advance(this.config.consensus.roundtime);
    return ledger;
  }

  readRequest(users: User[]): Ledger {
    return this.describe(users, true);
  }

  /** Takes up the agreed patch.cfg. If it is not valid, keeps the old one and says why. */
  adoptConfig(tree: Tree): string | undefined {
    const config = readConfig(tree.get(PATCH_CONFIG)?.content);
    if (typeof config === 'string') return config;
    this.config = config;
    return undefined;
  }

  private describe(users: User[], isReadonly: boolean): Ledger {
    const { contractId, seqNo, hash, nextTimestamp: timestamp, config } = this;
    return { contractId, seqNo, hash, timestamp, isReadonly, users, unl: config.unl };
  }
}
