import type { Folder } from '../../../core/index.js';
import { isCode, RUNTIME_FOLDER } from '../../hotpocket/index.js';
import { TemplatesError } from '../errors.js';
import { fingerprint, LOCK_FILE, lockFor, OWN_FILES, versionIn } from '../lock.js';
import { projectFiles } from '../project-files.js';
import type { ProjectFiles, TemplateDefinition } from '../template.js';
import { upgradeManifest } from './manifest.js';
import { importsOf, obstaclesIn } from './obstacles.js';
import { readOrigin, type Origin } from './origin.js';
import type { PartFiles, UpgradePart } from '../../hotpocket/index.js';

/** These describe one contract, so they change only together with it. */
const ABOUT_THE_CONTRACT = ['README.md', 'invariants.js', 'test/contract.test.js'];
const USES_MONEY = /['"][./]*\/runtime\/(money|xahau)/;

export interface Plan {
  origin: Origin;
  version: string;
  write: ProjectFiles;
  remove: string[];
  /** Generated files that the builder has edited. */
  kept: string[];
  notes: string[];
}

export const isInRuntime = (file: string): boolean => file.startsWith(`${RUNTIME_FOLDER}/`);
const isSource = (file: string): boolean => /^(src|xahau)\//.test(file);

function isNewer(version: string, than: string): boolean {
  return version.localeCompare(than, 'en', { numeric: true }) > 0;
}

function refuse(problems: string[]): never {
  throw new TemplatesError('UPGRADE_BLOCKED', `Nothing was changed. ${problems.join(' ')}`, {
    hint: 'Then run it again. docs/runtime.md describes the runtime, and docs/upgrade.md these steps.',
  });
}

/** A template that stands for the builder's own contract: it brings only the shared files. */
function bareTemplate(origin: Origin, code: ProjectFiles): TemplateDefinition {
  const holdsMoney = Object.entries(code).some(
    ([file, text]) => !isInRuntime(file) && USES_MONEY.test(text),
  );
  const name = origin.template ?? 'own';
  return {
    name,
    description: '',
    keywords: [],
    files: {},
    runtime: holdsMoney ? 'money' : 'basic',
  };
}

/** What is no longer generated goes, unless the builder has edited it or their code imports it. */
function obsolete(origin: Origin, candidates: string[], kept: ProjectFiles): [string[], string[]] {
  const remove = new Set(candidates.filter((file) => origin.isUnedited(file)));
  const problems: string[] = [];
  const importers = Object.entries(kept);
  for (const [file, code] of importers) {
    for (const target of importsOf(file, code, (name) => remove.has(name))) {
      if (isInRuntime(target)) problems.push(`${file} imports ${target}, which is gone.`);
      else if (remove.delete(target)) importers.push([target, origin.text(target) ?? '']);
    }
  }
  return [[...remove], problems];
}

function readCode(folder: Folder, origin: Origin): ProjectFiles {
  const files = ['src', 'xahau', 'client', 'test'].flatMap((under) => folder.list(under));
  return Object.fromEntries(files.filter(isCode).map((file) => [file, origin.text(file) ?? '']));
}

function lockAfter(origin: Origin, generated: ProjectFiles, isOwnContract: boolean): string {
  const lock = JSON.parse(lockFor(origin.template, generated)) as { files: object };
  // The builder's contract may yet be restored, so what was generated with it stays on record.
  const isTemplates = (file: string): boolean =>
    !isInRuntime(file) && (!(file in generated) || ABOUT_THE_CONTRACT.includes(file));
  const earlier = Object.entries(origin.recorded).filter(
    ([file]) => isOwnContract && isTemplates(file) && origin.text(file) !== undefined,
  );
  const files = Object.entries({ ...lock.files, ...Object.fromEntries(earlier) });
  lock.files = Object.fromEntries(files.sort(([a], [b]) => (a < b ? -1 : 1)));
  return `${JSON.stringify(lock, null, 2)}\n`;
}

interface Work {
  origin: Origin;
  /** The project's scripts, as they are. */
  code: ProjectFiles;
  generated: ProjectFiles;
  isOwnContract: boolean;
}

const HOOKS = 'src/hooks.js';
const MOVE_IT = 'move your change into your own files, and delete it';
const isShared = (file: string): boolean => isInRuntime(file) || file.startsWith('xahau/');

/** Whether an edit to this file would have no effect after the upgrade, or break it. */
function isRuntimeCode({ origin, generated, isOwnContract }: Work, file: string): boolean {
  if (isShared(file) || (!origin.version && file === 'src/state.js')) return true;
  return !isOwnContract && isSource(file) && !(file in generated);
}

/** Of today's files: those to write, and those that an edit holds back. */
function sortGenerated({ origin, generated, isOwnContract }: Work): Pick<Plan, 'write' | 'kept'> {
  const write: ProjectFiles = {};
  const kept: string[] = [];
  for (const [file, text] of Object.entries(generated)) {
    if (file === LOCK_FILE) continue;
    const present = origin.text(file);
    if (present === undefined) {
      // What the builder has deleted stays so, unless the contract needs it.
      if (isSource(file) || !(file in origin.recorded)) write[file] = text;
      continue;
    }
    const isOwn = OWN_FILES.includes(file) || (isOwnContract && ABOUT_THE_CONTRACT.includes(file));
    if (isOwn || fingerprint(present) === fingerprint(text)) continue;
    if (origin.isUnedited(file)) write[file] = text;
    else kept.push(file);
  }
  return { write, kept };
}

/** Of the files that are no longer generated: which go. `own` is all the code that stays. */
function sortObsolete(
  { origin, code, generated, isOwnContract }: Work,
  write: ProjectFiles,
): { remove: string[]; edited: string[]; own: ProjectFiles; broken: string[] } {
  const gone = Object.keys(origin.recorded).filter(
    (file) => !(file in generated) && origin.text(file) !== undefined,
  );
  const edited = gone.filter((file) => !origin.isUnedited(file));
  const unneeded = gone.filter(
    (file) => !edited.includes(file) && (isShared(file) || !isOwnContract),
  );
  const stays = (file: string): boolean =>
    !(file in write) && !isShared(file) && !unneeded.includes(file);
  const own = Object.fromEntries(Object.entries(code).filter(([file]) => stays(file)));
  // An import that now finds a folder's index in the place of a file is not broken.
  const moved = unneeded.filter((file) => file.replace(/\.js$/, '/index.js') in generated);
  const lost = unneeded.filter((file) => !moved.includes(file));
  const [remove, broken] = obsolete(origin, lost, own);
  return { remove: [...remove, ...moved], edited, own, broken };
}

export async function planUpgrade(
  folder: Folder,
  templates: readonly TemplateDefinition[],
  upgradeParts: readonly UpgradePart[],
): Promise<Plan> {
  const origin = readOrigin(folder);
  const code = readCode(folder, origin);
  const typescript = 'src/contract.ts' in code;
  const contract = typescript ? 'src/contract.ts' : 'src/contract.js';
  const known = templates.find(({ name }) => name === origin.template);
  const isOwnContract = !known || !origin.isUnedited(contract);
  const template = isOwnContract ? bareTemplate(origin, code) : known;

  const parts = (await Promise.all(upgradeParts.map((part) => part.plan(folder)))).flatMap(
    (part) => part ?? [],
  );
  const fromParts = <Key extends keyof PartFiles>(key: Key): ProjectFiles =>
    Object.assign({}, ...parts.map((part) => part[key]));
  const fresh = await projectFiles(template, { name: origin.name, admin: '', typescript });
  const generated = { ...fresh, ...fromParts('files') };
  const version = versionIn(generated);
  if (origin.version && isNewer(origin.version, version)) {
    refuse([`Its runtime, ${origin.version}, is newer than this kernel's. Update the kernel.`]);
  }

  const work = { origin, code, generated, isOwnContract };
  const { write, kept } = sortGenerated(work);
  const { remove, edited, own, broken } = sortObsolete(work, write);
  kept.push(...edited);
  const hasOldHooks =
    !origin.version &&
    kept.includes(HOOKS) &&
    (parts.length > 0 || !/=\s*\[\s*\]/.test(code[HOOKS] ?? ''));
  const problems = [
    ...kept
      .filter((file) => isRuntimeCode(work, file))
      .map((file) => `You have edited ${file}, which the runtime replaces: ${MOVE_IT}.`),
    ...broken,
    ...(hasOldHooks
      ? [`You have edited ${HOOKS}, whose hooks have a new shape: move it aside.`]
      : []),
    ...obstaclesIn(own, parts.length > 0 || !!known?.isOracle),
  ];
  if (problems.length > 0) refuse(problems);

  const freshManifest = JSON.parse(fresh['package.json'] ?? '{}') as { dependencies?: object };
  const dependencies = { ...freshManifest.dependencies, ...fromParts('dependencies') };
  const rewritten = {
    ...fromParts('merged'),
    'package.json': upgradeManifest(origin.text('package.json') ?? '', {
      ...freshManifest,
      dependencies,
    }),
    [LOCK_FILE]: lockAfter(origin, generated, isOwnContract),
  };
  for (const [file, text] of Object.entries(rewritten)) {
    if (fingerprint(text) !== fingerprint(origin.text(file) ?? '')) write[file] = text;
  }
  const notes = parts.flatMap((part) => part.notes ?? []);
  return { origin, version, write, remove, kept: kept.sort(), notes };
}
