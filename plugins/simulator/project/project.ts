import { existsSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { clip, decodeText, KernelError } from '../../../core/index.js';
import { ProjectError } from '../../hotpocket/index.js';
import { isRecord, toBytes } from '../scenario/values.js';
import { safePath } from './paths.js';
import { checkSize, readFolder } from './read-folder.js';

const OVERRIDE = 'hp.cfg.override';
const BUILD_FOLDER = 'dist';
const USUAL_ENTRIES = ['src/contract', 'index', 'src/index', 'contract'].flatMap((name) =>
  ['js', 'mjs', 'cjs', 'ts'].map((extension) => `${name}.${extension}`),
);
const CODE = /\.[cm]?[jt]s$/;

export interface ProjectFile {
  content: Buffer;
  isExecutable?: boolean;
}
export type Files = ReadonlyMap<string, ProjectFile>;

export interface ContractSource {
  /** A project folder. */
  dir?: string;
  /** Path to content, in place of `dir`. */
  files?: Readonly<Record<string, string | Uint8Array>>;
}

export interface Project {
  /** The first state. */
  files: Files;
  /** Relative to the state. */
  entry: string;
  /** Where the state's files are in the project: "dist/" for a bundle, else empty. */
  prefix: string;
  isModulePackage: boolean;
  /** The `contract` section of hp.cfg.override. */
  config: Record<string, unknown>;
}

type Read = (name: string) => Buffer | undefined;

function readObject(read: Read, name: string): Record<string, unknown> {
  const bytes = read(name);
  try {
    const value: unknown = bytes && JSON.parse(decodeText(bytes));
    return isRecord(value) ? value : {};
  } catch {
    throw new KernelError('INVALID_FILE', `The contract's ${name} is not valid JSON.`, {
      hint: 'JSON takes double quotes, and no comments or trailing commas.',
    });
  }
}

function readConfig(read: Read): Record<string, unknown> {
  const { contract } = readObject(read, read(OVERRIDE) ? OVERRIDE : `${BUILD_FOLDER}/${OVERRIDE}`);
  return isRecord(contract) ? contract : {};
}

/** Source comes before a bundle: it is never stale, and its lines are the ones to fix. */
function findEntry(read: Read, given: string | undefined, onlyCode?: string): string {
  const { scripts, main } = readObject(read, 'package.json');
  const built = /\bncc build +([\w./-]+)/.exec(JSON.stringify(scripts ?? ''))?.[1];
  const started = read(OVERRIDE) && String(readConfig(read).bin_args).split(' ')[0];
  const guesses = [built, started, main, ...USUAL_ENTRIES, `${BUILD_FOLDER}/index.js`, onlyCode]
    .filter((name) => typeof name === 'string')
    .filter((name) => !name.includes('..') && !path.isAbsolute(name) && CODE.test(name));
  const entry = (given === undefined ? guesses : [given]).map(safePath).find(read);
  if (entry !== undefined) return entry;
  const problem = given ? `The entry "${clip(given)}" does not exist.` : 'No entry file was found.';
  throw new ProjectError('ENTRY_NOT_FOUND', problem, {
    hint: 'Set the entry to the file that calls init, such as src/contract.js or dist/index.js.',
  });
}

function assemble(read: Read, fullEntry: string, list: (prefix: string) => Files): Project {
  const prefix = fullEntry.startsWith(`${BUILD_FOLDER}/`) ? `${BUILD_FOLDER}/` : '';
  const files = new Map(list(prefix));
  files.delete(OVERRIDE);
  return {
    files,
    entry: fullEntry.slice(prefix.length),
    prefix,
    isModulePackage: readObject(read, `${prefix}package.json`).type === 'module',
    config: readConfig(read),
  };
}

function fromFiles(given: NonNullable<ContractSource['files']>, entry?: string): Project {
  const files = Object.entries(given).map(
    ([name, text]) => [safePath(name), toBytes(text)] as const,
  );
  checkSize(
    files.length,
    files.reduce((sum, [, content]) => sum + content.length, 0),
  );
  const byName = new Map(files);
  const read: Read = (name) => byName.get(name);
  const code = [...byName.keys()].filter((name) => CODE.test(name));
  const list = (prefix: string): Files =>
    new Map(
      files
        .filter(([name]) => name.startsWith(prefix))
        .map(([name, content]) => [name.slice(prefix.length), { content }]),
    );
  return assemble(read, findEntry(read, entry, code.length === 1 ? code[0] : undefined), list);
}

function fromFolder(dir: string, given?: string): Project {
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory()) {
    const problem = existsSync(dir) ? 'is not a folder' : 'does not exist';
    throw new KernelError('NOT_FOUND', `${dir} ${problem}.`, {
      hint: "Give the contract's project folder.",
    });
  }
  const read: Read = (name) => {
    const file = path.join(dir, name);
    return existsSync(file) && statSync(file).isFile() ? readFileSync(file) : undefined;
  };
  const entry = findEntry(read, given);
  const isNotDeployed = (name: string): boolean =>
    !`${entry}/`.startsWith(`${name}/`) &&
    (/(?:^|\/)(?:\.|node_modules$)/.test(name) || [BUILD_FOLDER, 'coverage'].includes(name));
  return assemble(read, entry, (prefix) =>
    readFolder(path.join(dir, prefix), prefix ? (name) => name === 'node_modules' : isNotDeployed),
  );
}

export function loadProject({ dir, files }: ContractSource, entry?: string): Project {
  if (files !== undefined && dir === undefined) return fromFiles(files, entry);
  if (dir !== undefined && files === undefined) return fromFolder(dir, entry);
  throw new KernelError('INVALID_ARGUMENTS', 'Give the contract as either `dir` or `files`.');
}
