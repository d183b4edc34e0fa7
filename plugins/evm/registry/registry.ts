import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import {
  describeIssues,
  importOptional,
  isToolError,
  KernelError,
  readJsonFile,
  z,
  type ToolError,
} from '../../../core/index.js';
import { EvmError } from '../errors.js';
import type { Context } from '../context.js';
import { cannotWrite, dataPath, writeAtomically } from '../data-folder.js';
import { importRows } from './import-rows.js';
import { contractRecord, isSameContract, REGISTRY_VERSION, type ContractRecord } from './record.js';

const LOCK = {
  realpath: false,
  stale: 10_000,
  retries: { retries: 300, minTimeout: 10, maxTimeout: 100, randomize: true },
};

const versioned = z.looseObject({ version: z.int() });
const stored = versioned.extend({
  updatedAt: z.string().optional(),
  records: z.array(contractRecord),
});

type Place = Pick<Context, 'config' | 'settings'>;

export interface Registry {
  updatedAt?: string;
  records: ContractRecord[];
  /** On rows that could not be imported. */
  notes: string[];
}

const registryFile = ({ config }: Place): string => dataPath(config, 'contracts.json');

function corrupt(problem: string): ToolError {
  return new EvmError('REGISTRY_CORRUPT', problem, {
    hint: 'The file was left as it is. Mend it, or move it away to start anew.',
  });
}

function readChecked<Schema extends z.ZodType>(file: string, schema: Schema): z.output<Schema> {
  let json: unknown;
  try {
    json = readJsonFile(file, 'contract registry');
  } catch (error) {
    throw isToolError(error) && error.code === 'INVALID_FILE' ? corrupt(error.message) : error;
  }
  const version = versioned.safeParse(json).data?.version ?? REGISTRY_VERSION;
  if (version > REGISTRY_VERSION) {
    const message = `The contract registry ${file} has version ${version}, and this release reads ${REGISTRY_VERSION}.`;
    throw new KernelError('INVALID_FILE', message, { hint: 'Upgrade evernode-mcp-kernel.' });
  }
  const { data, error } = schema.safeParse(json);
  if (error)
    throw corrupt(`The contract registry ${file} is corrupt: ${describeIssues(error, json)}`);
  return data;
}

function filesToImport({ config, settings }: Place): string[] {
  const files = [
    path.resolve(settings.importRegistry),
    path.resolve(config.dataDir, settings.importRegistry),
    path.resolve(config.dataDir, path.basename(settings.importRegistry)),
  ];
  return [...new Set(files)].filter((file) => existsSync(file));
}

/** Reading never writes: imported records are merged in here, and stored by the next write. */
export function readRegistry(place: Place): Registry {
  const file = registryFile(place);
  const { updatedAt, records = [] } = existsSync(file) ? readChecked(file, stored) : {};
  const notes: string[] = [];
  for (const oldFile of filesToImport(place)) {
    const { imported, problems } = importRows(readChecked(oldFile, z.array(z.unknown())));
    notes.push(...problems.map((problem) => `${oldFile}: ${problem}`));
    // Newest first, since a later row replaces an earlier one at the same address.
    for (const record of imported.toReversed()) {
      if (!records.some((known) => isSameContract(known, record))) records.unshift(record);
    }
  }
  return { updatedAt, records, notes };
}

/** Adds a record, or replaces the one at its address. Other processes wait their turn. */
export async function saveRecord(place: Place, record: ContractRecord): Promise<void> {
  const file = registryFile(place);
  const { default: lockfile } = await importOptional(() => import('proper-lockfile'));
  let isLockLost = false;
  const release = await mkdir(path.dirname(file), { recursive: true })
    .then(() => lockfile.lock(file, { ...LOCK, onCompromised: () => (isLockLost = true) }))
    .catch((error: unknown) => Promise.reject(cannotWrite(file, error)));
  try {
    const others = readRegistry(place).records.filter((known) => !isSameContract(known, record));
    const content = {
      version: REGISTRY_VERSION,
      updatedAt: new Date().toISOString(),
      records: [...others, record],
    };
    if (isLockLost) throw cannotWrite(file, { code: 'ECOMPROMISED' });
    await writeAtomically(file, `${JSON.stringify(content, null, 2)}\n`);
  } finally {
    if (!isLockLost) await release();
  }
}
