// The file that a project's client or `dev` exports, and that a rehearsal starts from.
import { describeIssues, isRecord, KernelError, readJsonFile, z } from '../../../core/index.js';
import { safePath } from '../../../core/index.js';
import { sha256 } from '../scenario/keys.js';

export const FORMAT = 'evernode-dapp-state';
export const VERSION = 1;

const exportSchema = z.object({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  contractId: z.string(),
  /** The last that the state has seen. */
  ledger: z.int().min(0),
  /** Of the next ledger. */
  timestamp: z.int().min(0),
  /** Whether the cluster has a launcher with keys, so that new code would come by a live upgrade. */
  isUpgradable: z.boolean(),
  hash: z.string(),
  /** What the contract has written, in base64. */
  files: z.record(z.string(), z.string()),
  /** What only `dev` knows. */
  dev: z
    .object({
      nodes: z.int().min(1),
      seed: z.int(),
      history: z.array(z.looseObject({ ledger: z.int() })),
      services: z.record(z.string(), z.unknown()),
    })
    .optional(),
});

export type ExportedState = z.output<typeof exportSchema>;

export const filesOf = ({ files }: Pick<ExportedState, 'files'>): [string, Buffer][] =>
  Object.entries(files).map(([name, text]) => [name, Buffer.from(text, 'base64')]);

/** As runtime/release/bundle.ts packs them, so that it is the hash on which the nodes agreed. */
export function hashOf(files: [string, Buffer][]): string {
  const sorted = files.toSorted(([a], [b]) => (a < b ? -1 : 1));
  const listing = JSON.stringify(sorted.map(([name, bytes]) => [name, bytes.length]));
  const parts = [Buffer.from(`${listing}\n`), ...sorted.map(([, bytes]) => bytes)];
  return sha256(Buffer.concat(parts)).toString('hex');
}

/** `given` is a path, or what such a file holds. */
export function readExport(given: string | object): ExportedState {
  const isPath = typeof given === 'string';
  const value = isPath ? readJsonFile(given, 'exported state') : given;
  const unusable = (why: string): Error =>
    new KernelError('INVALID_FILE', `${isPath ? given : 'The state'} cannot be used: ${why}`, {
      hint: 'Export it with `node client/client.js upgrade export <file>`, or type `export <file>` in dev.',
    });
  if (!isRecord(value) || value.format !== FORMAT) throw unusable('it is no exported state.');
  if (Number(value.version) > VERSION) throw unusable('a later release wrote it.');
  const { data, error } = exportSchema.safeParse(value);
  if (!data) throw unusable(describeIssues(error, value));
  if (hashOf(filesOf(data)) !== data.hash) throw unusable('its files do not have its hash.');
  for (const name of Object.keys(data.files)) safePath(name);
  return data;
}
