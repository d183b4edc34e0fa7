import { posix } from 'node:path';
import picomatch from 'picomatch';
import { leavesFolder } from '../../../core/index.js';
import { isOutput, type Build, type Copy } from './build.js';
import type { Entry } from './entries.js';
import type { Module } from './graph.js';
import { isCode, isUnder, pathFrom } from './paths.js';
import type { Reader } from './reader.js';

const LIKE_A_PATH = /^[\w./@ -]{1,200}$/;
const SOURCE_MAP = /\.(map|d\.ts|tsbuildinfo)$/;

/** Each file that a copy takes, and where it lands. */
function copied(
  { from, to, isMerged, dropped }: Copy,
  { outputs }: Build,
  reader: Reader,
): [string, string][] {
  const { base, isGlob } = picomatch.scan(from);
  const isFile = !isGlob && reader.has(from);
  const matches = picomatch([from, `${from}/**`]);
  const files = isFile
    ? [from]
    : reader.list(base || '.').filter((file) => !isGlob || matches(file));
  const isIntoFolder = to.endsWith('/') || outputs.includes(to) || (isFile && !posix.extname(to));
  return files.map((file) => {
    if (dropped !== undefined) return [file, posix.join(to, ...file.split('/').slice(dropped))];
    if (isFile) return [file, isIntoFolder ? posix.join(to, posix.basename(file)) : to];
    const keepsName = !isGlob && !isMerged && isIntoFolder;
    return [
      file,
      posix.join(to, keepsName ? posix.basename(from) : '', pathFrom(base || '.', file)),
    ];
  });
}

/** Each file that `npm run build` copies, and where it lands. */
export const findCopies = ({ build }: Entry, reader: Reader): [from: string, to: string][] =>
  build.steps
    .flatMap(({ isMain, copies }) => (isMain ? copies : []))
    .flatMap((copy) => copied(copy, build, reader));

/** What lies beside the bundle when it is deployed, as its name there to the file that it comes from. */
export function findAssets({ build, outDir }: Entry, reader: Reader): Map<string, string> {
  const kept = reader.list(outDir).filter((file) => !isCode(file) && !SOURCE_MAP.test(file));
  const copies = build.steps
    .flatMap((step) => step.copies)
    .flatMap((copy) => copied(copy, build, reader));
  return new Map(
    [...kept.map((file) => [file, file] as const), ...copies]
      .filter(([, target]) => isUnder(outDir, target))
      .map(([file, target]) => [pathFrom(outDir, target), file]),
  );
}

/** The files that the code names in a string: by their path, their folder or their extension. */
export function findNamedFiles(
  { build }: Entry,
  modules: Iterable<Module>,
  reader: Reader,
): string[] {
  const named = new Set<string>();
  const folders = new Set([build.root]);
  const strings = new Set<string>();
  for (const { file, strings: own, imports } of modules) {
    folders.add(posix.dirname(file));
    const specifiers = new Set(imports.map(({ specifier }) => specifier));
    for (const text of own) if (LIKE_A_PATH.test(text) && !specifiers.has(text)) strings.add(text);
  }
  for (const folder of folders) {
    const beside = reader.folder.list(folder, { depth: 0 });
    for (const file of beside)
      if (strings.has(posix.extname(file)) && !isCode(file)) named.add(file);
    for (const text of strings) {
      // The start of a template, as in `data/prices-${year}.json`, names its folder.
      const paths = [text, text.replace(/[^/]*$/, '')].map((each) => posix.join(folder, each, '.'));
      for (const target of paths.filter((each) => !isUnder(each, folder))) {
        if (leavesFolder(pathFrom(build.root, target))) continue;
        for (const file of reader.has(target) ? [target] : reader.list(target)) named.add(file);
        if (named.has(target)) break;
      }
    }
  }
  return [...named].filter((file) => !isOutput(build, file));
}
