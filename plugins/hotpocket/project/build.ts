import { posix } from 'node:path';
import { plainPath } from '../../../core/index.js';
import { readScript, type Command } from './build-script.js';
import { isUnder } from './paths.js';
import { recordIn, type Reader } from './reader.js';
import type { Tsconfigs } from './tsconfig.js';

export const DEFAULT_OUT_DIR = 'dist';
const USUAL_OUTPUT = [DEFAULT_OUT_DIR, 'build', 'out', 'coverage'];
const MAX_SCRIPT_LENGTH = 8192;
const NOT_A_BUILD = /^(pre|post)?(test|lint|coverage|docs)/;

export interface Copy {
  /** A file, a folder or a glob. */
  from: string;
  to: string;
  /** True if a folder's content lands in `to`, and not the folder itself. */
  isMerged?: boolean;
  /** True if `to` is relative to the output folder. */
  isInOutput?: boolean;
  /** Set where a file keeps its path, less this many leading folders. */
  dropped?: number;
}

/** One run of a bundler, compiler or copier. */
export interface Step {
  tool: string;
  entries: string[];
  outDir?: string;
  tsconfig?: string;
  aliases: { name: string; to: string }[];
  copies: Copy[];
}

/** How a package is built, as far as can be told with nothing run. Paths are the folder's. */
export interface Build {
  root: string;
  /** Those of `npm run build` come first, and are `isMain`. */
  steps: (Step & { isMain: boolean; outDir: string })[];
  /** The folders that hold no source. */
  outputs: string[];
  /** For each folder that tsc writes, the folder that its sources lie under. */
  compiledFrom: Map<string, string>;
}

/** A script, with the commands of each shell file in place of its name. */
function withShellFiles(script: string, root: string, reader: Reader): string {
  const commandsIn = (word: string): string =>
    reader
      .text(posix.join(root, word))
      .slice(0, MAX_SCRIPT_LENGTH)
      .replace(/\\\r?\n/g, ' ')
      .split('\n')
      // What has a variable in it is known only when it runs.
      .filter((line) => !/^\s*#|\$/.test(line))
      .join('\n');
  return script
    .slice(0, MAX_SCRIPT_LENGTH)
    .replace(/(?<=(?:^|[&|;] ?|\b(?:ba)?sh ))[\w./-]+\.sh\b/g, (word) => `\n${commandsIn(word)}\n`)
    .slice(0, MAX_SCRIPT_LENGTH);
}

/** `build`, and the scripts that it runs. */
function mainScripts(scripts: ReadonlyMap<string, string>): Set<string> {
  const names = new Set(['prebuild', 'build', 'postbuild']);
  for (const name of names) {
    const runs = scripts.get(name)?.match(/(?<=\b(?:run(?:-[sp]|-all)?|yarn|pnpm) )[^&|;\n]*/g);
    const words = runs?.join(' ').match(/[\w:*-]+/g) ?? [];
    const isNamed = (script: string) => (word: string) =>
      word.endsWith('*') ? script.startsWith(word.replace(/\*+$/, '')) : script === word;
    for (const script of scripts.keys()) if (words.some(isNamed(script))) names.add(script);
  }
  return names;
}

async function withConfig(
  { config, ...step }: Command,
  cwd: string,
  reader: Reader,
): Promise<Step> {
  const file = config && reader.fileAt(posix.join(cwd, config));
  if (!file) return step;
  const { readBuildConfig } = await import('./build-config.js');
  const more = readBuildConfig(reader.text(file), posix.dirname(config));
  return {
    ...step,
    entries: step.entries.length > 0 ? step.entries : more.entries,
    outDir: step.outDir ?? more.outDir,
    aliases: [...step.aliases, ...more.aliases],
    copies: more.copies,
  };
}

/** A step with its tool's defaults, and with paths from the folder's top. */
function located(
  step: Step,
  cwd: string,
  reader: Reader,
  tsconfigs: Tsconfigs,
): Step & { outDir: string } {
  const at = (file: string): string => plainPath(posix.join(cwd, file));
  const given = step.tsconfig && at(step.tsconfig);
  const tsconfig = given && !reader.has(given) ? posix.join(given, 'tsconfig.json') : given;
  const compiled = step.tool === 'tsc' ? tsconfigs.at(tsconfig ?? at('tsconfig.json')) : undefined;
  const main = reader.manifestOf(cwd)?.main;
  const usual =
    { webpack: ['src/index'], ncc: [typeof main === 'string' ? main : 'index'] }[step.tool] ?? [];
  const outDir = step.outDir ? at(step.outDir) : (compiled?.outDir ?? at(DEFAULT_OUT_DIR));
  return {
    ...step,
    tsconfig,
    outDir,
    entries: (step.entries.length > 0 ? step.entries : usual).map(at),
    aliases: step.aliases.map(({ name, to }) => ({ name, to: at(to) })),
    copies: step.copies.map((copy) => ({
      ...copy,
      from: at(copy.from),
      to: posix.join(copy.isInOutput && !isUnder(outDir, at(copy.to)) ? outDir : cwd, copy.to),
      dropped:
        copy.dropped === undefined
          ? undefined
          : copy.dropped + (cwd === '.' ? 0 : cwd.split('/').length),
    })),
  };
}

export async function readBuild(
  root: string,
  reader: Reader,
  tsconfigs: Tsconfigs,
): Promise<Build> {
  const scripts = new Map(
    Object.entries(recordIn(reader.manifestOf(root)?.scripts)).map(([name, text]) => [
      name,
      typeof text === 'string' ? withShellFiles(text, root, reader) : '',
    ]),
  );
  const main = mainScripts(scripts);
  const steps: Build['steps'] = [];
  for (const name of new Set([...main, ...scripts.keys()])) {
    if (NOT_A_BUILD.test(name)) continue;
    for (const { command, cwd: within } of readScript(scripts.get(name) ?? '')) {
      const cwd = posix.join(root, within);
      const step = located(await withConfig(command, cwd, reader), cwd, reader, tsconfigs);
      steps.push({ ...step, isMain: main.has(name) });
    }
  }
  const tsconfig = tsconfigs.at(posix.join(root, 'tsconfig.json'));
  const compiledFrom = new Map(
    tsconfig?.outDir ? [[tsconfig.outDir, tsconfig.rootDir ?? root]] : [],
  );
  for (const { tool, outDir, entries } of steps) {
    if (tool === 'tsc') compiledFrom.set(outDir, compiledFrom.get(outDir) ?? root);
    else if (entries.some((file) => !isUnder(outDir, file))) compiledFrom.delete(outDir);
  }
  const outputs = new Set([
    ...USUAL_OUTPUT.map((name) => posix.join(root, name)),
    ...steps.map(({ outDir }) => outDir),
    ...compiledFrom.keys(),
  ]);
  // A bundle may be written beside its source, and source may be kept in a folder named "build".
  const holdsSource = (folder: string): boolean =>
    isUnder(folder, root) ||
    (!compiledFrom.has(folder) &&
      steps.some(({ entries }) => entries.some((file) => isUnder(folder, file))));
  return {
    root,
    steps,
    compiledFrom,
    outputs: [...outputs].filter((folder) => !holdsSource(folder)),
  };
}

export const isOutput = ({ outputs }: Build, file: string): boolean =>
  outputs.some((folder) => isUnder(folder, file));
