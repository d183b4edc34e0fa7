import { posix } from 'node:path';
import { isRecord, KernelError, parseJsonFile, safePath, Workspace } from '../../../core/index.js';
import type { Folder, FolderSource } from '../../../core/index.js';
import { openProject, OVERRIDE_FILE, type Project as Model } from '../../hotpocket/index.js';
import { MAX_FILES, MAX_FOLDER_BYTES } from '../limits.js';
import { builtLayout, moduleName, namer, relinked, sourceLayout } from './layout.js';

export const INVARIANTS_FILE = 'invariants.js';

export interface ProjectFile {
  content: Buffer;
  isExecutable?: boolean;
}
export type Files = ReadonlyMap<string, ProjectFile>;

export interface ContractSource extends FolderSource {
  /** A folder that is open already, in place of `dir` and `files`. */
  folder?: Folder;
}

/** A project as it is laid out on a node. */
export interface Project {
  model: Model;
  /** The first state. */
  files: Files;
  /** Relative to the state. */
  entry: string;
  isModulePackage: boolean;
  /** The `contract` section of hp.cfg.override. */
  config: Record<string, unknown>;
  /** The imports that lead to no file. */
  unread: string[];
  /** Where a file of the state is in the project. */
  pathOf(name: string): string;
  /** A file of the contract's package, whether or not it is deployed. */
  read(name: string): Buffer | undefined;
}

export async function openFolder({ folder, dir, files }: ContractSource): Promise<Folder> {
  for (const name of Object.keys(files ?? {})) safePath(name);
  return folder ?? new Workspace().open({ dir, files });
}

function readObject({ folder }: Model, file: string): Record<string, unknown> | undefined {
  const bytes = folder.read(file);
  const value = bytes && parseJsonFile(bytes, `contract's ${file}`);
  return isRecord(value) ? value : undefined;
}

function checkSize({ folder }: Model, files: string[]): void {
  const bytes = files.reduce((sum, file) => sum + (folder.stat(file)?.size ?? 0), 0);
  if (files.length <= MAX_FILES && bytes <= MAX_FOLDER_BYTES) return;
  const limit = `${MAX_FILES} files or ${MAX_FOLDER_BYTES / 2 ** 20} MiB`;
  throw new KernelError('INPUT_TOO_LARGE', `The contract has more than ${limit}.`, {
    hint: 'Point at the folder of the contract alone, or at its bundle.',
  });
}

export async function loadProject(source: ContractSource, givenEntry?: string): Promise<Project> {
  const folder = await openFolder(source);
  const model = await openProject(folder, givenEntry && safePath(givenEntry));
  const { root, outDir } = model;
  const entry = model.oneEntry();
  const isBuilt = model.isOutput(entry);
  const home = isBuilt ? outDir : root;
  const nameOf = namer(home);

  const isModulePackage = readObject(model, posix.join(home, 'package.json'))?.type === 'module';
  const paths = isBuilt
    ? builtLayout(model)
    : sourceLayout(model, isModulePackage || entry.endsWith('.mjs'));
  paths.delete(OVERRIDE_FILE);
  paths.delete(INVARIANTS_FILE);
  checkSize(model, [...paths.values()]);
  const files = new Map<string, ProjectFile>();
  for (const [name, file] of paths) {
    const module = model.modules.get(file) ?? model.possible.get(file);
    const isLinked = module?.imports.length && !isBuilt && name === nameOf(file);
    const content = isLinked
      ? Buffer.from(relinked(model.text(file), module, nameOf))
      : folder.read(file);
    if (content) files.set(name, { content, isExecutable: folder.stat(file)?.isExecutable });
    if (module && !isBuilt && moduleName(name) !== name) {
      const code = `module.exports = ${JSON.stringify(model.text(file))};`;
      files.set(moduleName(name), { content: Buffer.from(code) });
    }
  }

  const override = [outDir, root].map((each) => readObject(model, posix.join(each, OVERRIDE_FILE)));
  const { contract } = (isBuilt ? override : override.toReversed()).find(Boolean) ?? {};
  return {
    model,
    files,
    entry: nameOf(entry),
    isModulePackage,
    config: isRecord(contract) ? contract : {},
    unread: model.unread.flatMap(({ text, isMissing }) => (isMissing ? text : [])),
    pathOf: (name) => paths.get(name) ?? posix.join(home, name),
    read: (name) => folder.read(posix.join(root, name)),
  };
}
