// Tells from content alone whether the deployed scripts were built from the sources as they are.
import path from 'node:path';
import * as t from '@babel/types';
import { counterpartTest, isLasting, needsOf } from './counterpart.js';
import { parseSites, unitsOf, type Unit } from './fingerprint.js';
import { nameOf, type Build } from './rewrites.js';
import type { Site } from '../sites.js';
import { compareWithMaps } from './source-maps.js';
import { readSource } from './source-units.js';

type Files = ReadonlyMap<string, string>;
type Index = Map<string, Unit[]>;

const ROLLUP = /\b(getDefaultExportFromCjs|hasRequired[A-Z])/;
const WEBPACK_OR_ESBUILD =
  /\b__webpack_require__\(|exports: ?\{\} ?\}\)\.exports|^\/\/ \S+\.[cm]?[jt]s\n\S/m;
const JSON_LOAD = /\b(require\(|from ?)['"](?:[^'"\n]{0,200}\/)?([^/'"\n]{1,200}\.json)/g;
const MAX_COMPARISONS = 20_000_000;

export const holdsLibrary = (text: string): boolean => text.includes('POST_EXEC_SCRIPT_NAME');
const isScript = (file: string): boolean => /\.[cm]?js$/.test(file);
const isJson = (file: string): boolean => file.endsWith('.json');
const sizeOf = (lists: Unit[][]): number => lists.reduce((sum, { length }) => sum + length, 0);

function parsed<Result>(parse: () => Result): Result | undefined {
  try {
    return parse();
  } catch {
    return undefined;
  }
}

function buildOf(sources: Files, scripts: Files): Build {
  const text = [...scripts].flatMap(([file, code]) => (isJson(file) ? [] : [code])).join('\n');
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const stems = (files: Files): string[] =>
    [...files.keys()].filter((file) => !isJson(file)).map((file) => path.parse(file).name);
  const deployed = new Set(stems(scripts));
  const isFileForFile = new Set(stems(sources).filter((stem) => deployed.has(stem))).size > 1;
  // The contract library was itself built by ncc, whose names a second ncc build changes.
  const isNcc = text.includes(holdsLibrary(text) ? '__nccwpck_require2_' : '__nccwpck_require__');
  const isDense = count(/[;{}]\S/g) > 2 * count(/\s\s/g) + 4 * count(/ = /g);
  // ncc's minifier only shortens names.
  const isMinified = !isNcc && (isDense || count(/![01]\b/g) > count(/\b(true|false)\b/g));
  const keepsCode = isNcc || WEBPACK_OR_ESBUILD.test(text) || (isFileForFile && !isMinified);
  const relocates = isNcc && /\.ab ?\+/.test(text);
  return { shakes: !keepsCode || ROLLUP.test(text), isMinified, relocates };
}

/** Bundlers keep JSON, and webpack's development mode keeps modules, inside strings. */
function bundleUnits(file: string, text: string): Unit[] {
  const sites = parseSites(file, text);
  const embedded = sites.flatMap(({ node }) => {
    if (!t.isCallExpression(node) || !t.isStringLiteral(node.arguments[0])) return [];
    const { value } = node.arguments[0];
    const isData = t.matchesPattern(node.callee, 'JSON.parse');
    if (!isData && nameOf(node.callee) !== 'eval') return [];
    return parsed(() => bundleUnits(isData ? '.json' : '.js', value)) ?? [];
  });
  return [...unitsOf(sites), ...embedded];
}

function indexOf(units: Unit[]): Index {
  const index: Index = new Map();
  for (const unit of units) {
    for (const token of unit.tokens.keys())
      if (!index.get(token)?.push(unit)) index.set(token, [unit]);
  }
  return index;
}

/** Data that is required stays whole. Of data that is imported, a build may keep any part. */
function isStaleData({ tokens }: Unit, index: Index, isWhole: boolean): boolean {
  const keysOf = (all: Unit['tokens']): string[] => [...all.keys()].filter((one) => one[0] === '.');
  const total = (all: Unit['tokens']): number => [...all.values()].reduce((a, b) => a + b, 0);
  const keys = keysOf(tokens);
  const first = keys[0] ?? [...tokens.keys()][0];
  if (!first) return false;
  const twins = (index.get(first) ?? []).filter(
    (unit) => total(unit.tokens) === total(tokens) && String(keysOf(unit.tokens)) === String(keys),
  );
  if (!isWhole && (keys.length < 2 || twins.length === 0)) return false;
  return !twins.some((twin) => [...tokens].every(([token, n]) => twin.tokens.get(token) === n));
}

/** An enum whose values were written where they are used leaves no names behind. */
const isInlinedEnum = ({ site: { node } }: Unit, index: Index): boolean =>
  t.isTSEnumDeclaration(node) && !node.members.every(({ id }) => index.has(`"${nameOf(id)}`));

const jsonLoads = (files: Files): RegExpExecArray[] =>
  [...files.values()].flatMap((text) => [...text.matchAll(JSON_LOAD)]);

/** The first place in the sources that has no counterpart in what is deployed. */
export function findUnbuiltChange(
  sources: Files,
  entry: string,
  deployed: Files,
): { file: string; line: number } | undefined {
  const files = new Map<string, Site[]>();
  for (const file of new Set([entry, ...sources.keys()])) {
    const sites = parsed(() => parseSites(file, sources.get(file) ?? ''));
    if (sites) files.set(file, sites);
  }
  const { change, unchanged } = compareWithMaps(files, deployed);
  if (change) return change;

  const loadedLater = new Set(
    jsonLoads(new Map([...deployed].filter(([file]) => isScript(file)))).map(([, , name]) => name),
  );
  const isCode = (file: string): boolean => isScript(file) || loadedLater.has(path.basename(file));
  const scripts = new Map([...deployed].filter(([file]) => isCode(file)));
  // A script that does not parse has a finding of its own.
  const built = parsed(() => [...scripts].flatMap(([file, text]) => bundleUnits(file, text)));
  if (!built?.length) return undefined;
  for (const file of scripts.keys()) loadedLater.delete(path.basename(file));
  const required = new Set(jsonLoads(sources).map(([, how, name]) => how === 'require(' && name));
  const index = indexOf(built);
  const build = buildOf(sources, scripts);
  const source = readSource(files, build);

  function isStale(unit: Unit, file: string): boolean {
    if (isJson(file)) {
      const name = path.basename(file);
      return (
        !loadedLater.has(name) && isStaleData(unit, index, !build.shakes && required.has(name))
      );
    }
    const needs = needsOf(unit, source).map(([token]) => token);
    if (needs.length === 0 || isInlinedEnum(unit, index)) return false;
    const candidates = needs
      .filter(isLasting)
      .map((token) => [token, `"${token.slice(1)}`].map((form) => index.get(form) ?? []))
      .reduce((fewest, lists) => (sizeOf(lists) < sizeOf(fewest) ? lists : fewest), [built ?? []]);
    // Trying every candidate for every unit would be quadratic.
    if (sizeOf(candidates) * source.live.size > MAX_COMPARISONS) return false;
    const isCounterpart = counterpartTest(unit, source, build);
    return !candidates.some((list) => list.some(isCounterpart));
  }

  for (const [unit, file] of source.live) {
    if (!unchanged.has(file) && isStale(unit, file)) {
      return { file, line: unit.site.node.loc?.start.line ?? 1 };
    }
  }
  return undefined;
}
