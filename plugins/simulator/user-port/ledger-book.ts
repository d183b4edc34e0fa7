// The last ledgers, as a user port gives them out.
import type { Chain } from '../cluster/chain.js';
import { isAgreed, PATCH_CONFIG, type Tree } from '../runtime/tree.js';
import { sha256 } from '../scenario/keys.js';
import { outputHashOf, treeOf, type UserOutputs } from './output-proof.js';
import { fromHex } from './session.js';
import { hashOf } from './signatures.js';

const MAX_KEPT = 512;
const NO_HASH = Buffer.alloc(32);

export interface BookedInput {
  key: string;
  bytes: Buffer;
  /** An input that came from the page or the test API has neither. */
  nonce?: number;
  signature?: Buffer;
}

export interface BookedLedger {
  chain: Chain;
  previousHash: string;
  /** The state and the outputs are those of the run before, which this ledger agrees on. */
  state: Tree;
  outputs: readonly UserOutputs[];
  inputs: readonly BookedInput[];
}

export function stateHashOf(tree: Tree): Buffer {
  const agreed = [...tree].filter(([name]) => isAgreed(name) && name !== PATCH_CONFIG);
  return sha256(
    agreed
      .map(([name, { mode, digest }]) => `${name} ${mode} ${digest}`)
      .sort()
      .join(),
  );
}

const hashOfAll = (parts: Buffer[]): Buffer => (parts.length > 0 ? hashOf(...parts) : NO_HASH);

/** `include` and the reader's key decide whether inputs and outputs come too, and whose blobs. */
export function describeLedger(
  ledger: BookedLedger,
  reader = '',
  include: readonly unknown[] = [],
): object {
  const { chain, previousHash, state, inputs, outputs } = ledger;
  const mayRead = (key: string): boolean =>
    key === reader || chain.config.consensus.mode === 'public';
  const inputHashOf = ({ signature, bytes }: BookedInput): Buffer => hashOf(signature ?? bytes);
  const stateHash = stateHashOf(state);
  return {
    seq_no: chain.seqNo,
    timestamp: chain.timestamp - chain.config.consensus.roundtime,
    hash: fromHex(chain.hash),
    prev_hash: fromHex(previousHash),
    state_hash: stateHash,
    config_hash: fromHex(state.get(PATCH_CONFIG)?.digest ?? ''),
    user_hash: hashOfAll([...new Set(inputs.map(({ key }) => key))].sort().map(fromHex)),
    input_hash: hashOfAll(inputs.map(inputHashOf)),
    output_hash: outputs.length > 0 ? treeOf(outputs, stateHash).hash : NO_HASH,
    ...(include.includes('inputs') && {
      inputs: inputs.map((input) => ({
        pubkey: fromHex(input.key),
        hash: inputHashOf(input),
        nonce: input.nonce ?? 0,
        blob: mayRead(input.key) ? input.bytes : Buffer.of(),
      })),
    }),
    ...(include.includes('outputs') && {
      outputs: outputs.map((own) => ({
        pubkey: fromHex(own.key),
        hash: outputHashOf(own),
        blobs: mayRead(own.key) ? own.blobs : [],
      })),
    }),
  };
}

export class LedgerBook {
  private ledgers: BookedLedger[] = [];

  add(ledger: BookedLedger): void {
    if (this.ledgers.push(ledger) > MAX_KEPT) this.ledgers.shift();
  }

  find(seqNo: number): BookedLedger | undefined {
    return this.ledgers.find(({ chain }) => chain.seqNo === seqNo);
  }

  /** Forgets the ledgers that did not lead to this one. */
  rewind({ seqNo, hash }: Chain): void {
    const last = this.ledgers.findIndex(
      ({ chain }) => chain.seqNo === seqNo && chain.hash === hash,
    );
    this.ledgers = this.ledgers.slice(0, last + 1);
  }
}
