// What hpcore hands to a contract and takes back.
import type { Host } from './hosts.js';

const INPUT_ALIGNMENT = 4096;
const LENGTH_BYTES = 4;

/** Descriptor 3 is the simulator's own link. Each user's output socket follows the last. */
export const FD = { link: 3, inputs: 4, control: 5, npl: 6, firstUser: 7 };

export interface User {
  name: string;
  key: string;
  inputs: { bytes: Buffer; data: unknown }[];
}

/** What all nodes are told alike. */
export interface Ledger {
  contractId: string;
  seqNo: number;
  hash: string;
  timestamp: number;
  isReadonly: boolean;
  /** In the order of their keys. */
  users: User[];
  unl: string[];
}

export interface InputFile {
  content: Buffer;
  /** Offset and size of each input, by user. */
  spans: [number, number][][];
}

export function layOutInputs(users: readonly User[]): InputFile {
  const chunks: Buffer[] = [];
  let offset = 0;
  const spans = users.map(({ inputs }) =>
    inputs.map(({ bytes }): [number, number] => {
      const padding = Buffer.alloc(-offset & (INPUT_ALIGNMENT - 1));
      chunks.push(padding, bytes);
      offset += padding.length + bytes.length;
      return [offset - bytes.length, bytes.length];
    }),
  );
  return { content: Buffer.concat(chunks), spans };
}

/** When a host last heard from each member of the UNL, sorted by key. */
export function activeOnSeenBy(host: Host, { unl, timestamp }: Ledger): Record<string, number> {
  return Object.fromEntries(
    unl.toSorted().map((key, index) => {
      const lagMs = ((index + host.index) % unl.length) * 23;
      return [key, Math.max(0, timestamp + host.activeOnMs + lagMs)];
    }),
  );
}

/** The JSON object on stdin. */
export function contractArguments(ledger: Ledger, host: Host, { spans }: InputFile): string {
  const { contractId, seqNo, hash, timestamp, isReadonly, users } = ledger;
  return JSON.stringify({
    hp_version: '0.6.4',
    contract_id: contractId,
    public_key: host.publicKey,
    private_key: host.privateKey,
    timestamp: isReadonly ? 0 : timestamp,
    readonly: isReadonly,
    ...(!isReadonly && { lcl_seq_no: seqNo, lcl_hash: hash, npl_fd: FD.npl }),
    control_fd: FD.control,
    user_in_fd: FD.inputs,
    users: Object.fromEntries(
      users.map(({ key }, index) => [key, [FD.firstUser + index, ...(spans[index] ?? [])]]),
    ),
    unl: Object.fromEntries(
      Object.entries(activeOnSeenBy(host, ledger)).map(([key, ms]) => [key, { active_on: ms }]),
    ),
  });
}

/** The messages in a user's output stream. One that was cut off is dropped. */
export function splitOutputs(stream: Buffer): Buffer[] {
  const messages: Buffer[] = [];
  for (let start = LENGTH_BYTES; start <= stream.length;) {
    const end = start + stream.readUInt32BE(start - LENGTH_BYTES);
    if (end > stream.length) break;
    messages.push(stream.subarray(start, end));
    start = end + LENGTH_BYTES;
  }
  return messages;
}
