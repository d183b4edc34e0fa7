// The checks that a node makes of an input: when it arrives, and again when a round starts.
import type { Chain } from '../cluster/chain.js';
import { isSignedBy } from './signatures.js';

const MAX_NONCES = 256;

export interface SignedInput {
  key: string;
  bytes: Buffer;
  nonce: number;
  maxLedger: number;
  container: Buffer;
  signature: Buffer;
}

export type Refusal =
  | 'bad_msg_format'
  | 'invalid_msg_type'
  | 'max_ledger_offset_exceeded'
  | 'max_ledger_expired'
  | 'round_inputs_overflow'
  | 'nonce_expired'
  | 'already_submitted'
  | 'bad_sig';

/** One node's record, by key. The signature is that of the key's first input, as in hpcore. */
export type Nonces = Readonly<
  Record<string, { nonce: number; maxLedger: number; signature: string }>
>;

type Position = Pick<Chain, 'seqNo' | 'config'>;

/** `earlier` are the inputs that the node has taken for this round. */
export function refusalOf(
  input: SignedInput,
  earlier: readonly SignedInput[],
  { seqNo, config }: Position,
  nonces: Nonces,
): Refusal | undefined {
  const { key, nonce, maxLedger, signature } = input;
  const offset = config.max_input_ledger_offset;
  if (offset !== 0 && maxLedger > seqNo + offset) return 'max_ledger_offset_exceeded';
  if (maxLedger <= seqNo) return 'max_ledger_expired';
  const maxBytes = config.round_limits.user_input_bytes;
  const sizeOf = (each: SignedInput): number => (each.key === key ? each.bytes.length : 0);
  if (maxBytes > 0 && earlier.reduce((sum, each) => sum + sizeOf(each), sizeOf(input)) > maxBytes)
    return 'round_inputs_overflow';
  const last = nonces[key];
  if (!last || last.maxLedger <= seqNo || last.nonce < nonce) return undefined;
  const isRepeat = last.nonce === nonce && last.signature === signature.toString('hex');
  return isRepeat ? 'already_submitted' : 'nonce_expired';
}

export interface Intake<Input> {
  /** In the order of their nonces. */
  admitted: Input[];
  refused: [Input, Refusal][];
  nonces: Nonces;
}

/** What a node does with its waiting inputs at the start of a round. */
export function admit<Input extends SignedInput>(
  waiting: readonly Input[],
  position: Position,
  before: Nonces,
): Intake<Input> {
  const intake: Intake<Input> = { admitted: [], refused: [], nonces: before };
  for (const input of waiting.toSorted((a, b) => a.nonce - b.nonce)) {
    const { key, nonce, maxLedger, container, signature } = input;
    const refusal = isSignedBy(key, container, signature)
      ? refusalOf(input, intake.admitted, position, intake.nonces)
      : 'bad_sig';
    if (refusal) {
      intake.refused.push([input, refusal]);
      continue;
    }
    intake.admitted.push(input);
    const first = intake.nonces[key]?.signature ?? signature.toString('hex');
    const nonces = { ...intake.nonces, [key]: { nonce, maxLedger, signature: first } };
    intake.nonces = Object.keys(nonces).length > MAX_NONCES ? {} : nonces;
  }
  return intake;
}
