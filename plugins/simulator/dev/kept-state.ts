// The file in which `dev --state` keeps a cluster between runs.
import path from 'node:path';
import {
  describeIssues,
  isRecord,
  KernelError,
  readJsonFile,
  z,
  type Workspace,
} from '../../../core/index.js';
import { safePath } from '../../../core/index.js';
import { fileEntry, folderEntry } from '../runtime/tree.js';
import type { Round } from '../scenario/schema.js';
import type { Changes } from './progress.js';
import type { Checkpoint } from './types.js';

const FILE = 'dev-state.json';
const VERSION = 1;

const nonces = z.record(
  z.string(),
  z.object({ nonce: z.number(), maxLedger: z.number(), signature: z.string() }),
);
const file = z.object({
  name: z.string(),
  mode: z.int().optional(),
  digest: z.string().optional(),
});

const keptSchema = z
  .object({
    version: z.literal(VERSION),
    startTime: z.int(),
    chain: z.object({
      contractId: z.string(),
      seqNo: z.int(),
      hash: z.string(),
      timestamp: z.int(),
    }),
    /** For each node. A folder has no digest, and what was deleted no mode either. */
    files: z.array(z.array(file)),
    /** In base64, by digest. */
    contents: z.record(z.string(), z.string()),
    world: z.object({
      services: z.record(z.string(), z.unknown()),
      waiting: z.array(z.object({ due: z.int(), key: z.string(), data: z.string() })),
      nonces: z.array(nonces),
    }),
    origins: z.record(z.string(), z.string()),
    rounds: z.array(z.custom<Round>(isRecord)),
    history: z.array(z.string()),
  })
  .refine(
    ({ files, contents }) =>
      files.flat().every(({ digest }) => digest === undefined || digest in contents),
    'the content of a file is missing',
  );

export class KeptState {
  readonly location: string;

  constructor(
    private readonly folder: string,
    private readonly workspace: Workspace,
  ) {
    this.location = path.join(folder, FILE);
  }

  unusable(why: string): Error {
    return new KernelError('INVALID_FILE', `${this.location} cannot be used: ${why}`, {
      hint: 'It was left as it is. To start afresh, give --state another folder.',
    });
  }

  /** Gives nothing before the first save. */
  read(): Checkpoint | undefined {
    if (!this.workspace.kindOf(this.location)) return undefined;
    const value = readJsonFile(this.workspace.admit(this.location), 'kept state');
    if (isRecord(value) && Number(value.version) > VERSION)
      throw this.unusable(
        `it has version ${Number(value.version)}, and this release reads ${VERSION}. Upgrade evernode-mcp.`,
      );
    const { data, error } = keptSchema.safeParse(value);
    if (!data) throw this.unusable(describeIssues(error, value));
    const { startTime, chain, files, contents, world, origins, rounds, history } = data;
    const changeOf = ({ name, mode, digest }: z.output<typeof file>): Changes[number] => {
      if (mode === undefined) return [safePath(name)];
      const content =
        digest === undefined ? undefined : Buffer.from(contents[digest] ?? '', 'base64');
      return [safePath(name), content ? fileEntry(content, mode) : folderEntry(mode)];
    };
    return {
      startTime,
      progress: { chain, changes: files.map((own) => own.map(changeOf)), world, origins },
      rounds,
      // Ids below zero are none of those that new ledgers get.
      history: history.map((text, index) => ({ id: -1 - index, text })),
    };
  }

  write({
    startTime,
    progress: { chain, changes, world, origins },
    rounds,
    history,
  }: Checkpoint): void {
    const contents: Record<string, string> = {};
    const files = changes.map((own) =>
      own.map(([name, entry]) => {
        if (entry?.content) contents[entry.digest] ??= entry.content.toString('base64');
        return { name, mode: entry?.mode, digest: entry?.content && entry.digest };
      }),
    );
    const texts = history.map(({ text }) => text);
    const kept = {
      version: VERSION,
      startTime,
      chain,
      files,
      contents,
      world,
      origins,
      rounds,
      history: texts,
    };
    this.workspace.write(this.folder, { [FILE]: JSON.stringify(kept) }, { overwrite: true });
  }
}
