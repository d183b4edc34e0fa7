import { posix } from 'node:path';
import type { Node } from '@babel/types';
import { patternOf } from '../domain/constants.js';
import { CLEAN, Fate, union, withStep, type Taint } from '../domain/taint.js';
import { constant, hasHole, HOLE, joinAll, NOTHING, type Value } from '../domain/value.js';
import { commit, discard } from '../effects.js';
import type { Machine } from '../machine.js';
import { namesEachElement } from '../timing/per-element.js';
import { pathsOf, placeOfPath, placesOf, taintOfPath } from './paths.js';

/** How a write changes a file. `arrange` is a change whose order among others does not matter. */
export type Change = 'create' | 'replace' | 'remove' | 'append' | 'arrange';

const DEVICE = /^\/dev\/(null|stdout|stderr)$/;

function resourcesOf(m: Machine, paths: readonly string[], change: Change, node: Node): string[] {
  if (change === 'arrange') return [];
  // A computed name is taken to be another file each time. A log is the same file, until the code
  // moves on to another user, or to another of the elements that name it.
  return paths.flatMap((path) => {
    if (!hasHole(path) && paths.length === 1) return path;
    if (change !== 'append') return [];
    if (m.scheduler.current?.isLate && namesEachElement(m, node))
      return `${path} pass ${m.store.passStart}`;
    return hasHole(path) ? `${path} ${m.userCount}` : path;
  });
}

export function writeFile(m: Machine, path: Value, data: Taint, node: Node, change: Change): void {
  const paths = pathsOf(path);
  const agreed = paths.filter((each) => placeOfPath(each) === 'state');
  const name = taintOfPath(path);
  const isScratch =
    change === 'create'
      ? agreed.length === paths.length && m.scratchFiles.create(path, name, node)
      : change === 'remove' && m.scratchFiles.remove(path);
  const taint = isScratch ? data : union(data, name);
  if (agreed.length < paths.length && agreed.every((each) => each === HOLE) && agreed.length > 0) {
    m.origins.settle(taint, Fate.Escaped, node, 'is written to a file that may lie in the state');
    return;
  }
  if (agreed.length > 0) {
    commit(
      m,
      { node, label: 'a write to state', resources: resourcesOf(m, agreed, change, node) },
      taint,
    );
    return;
  }
  discard(m, taint, node, paths.every((each) => DEVICE.test(each)) ? 'a log' : 'a private file');
  for (const each of paths) {
    const kept = withStep(data, node, 'written to a private file');
    m.privateFiles.set(each, union(m.privateFiles.get(each) ?? CLEAN, kept));
  }
}

/** What differs between nodes in the mere existence of a file. */
export function taintOfLookup(m: Machine, path: Value, node: Node, name: string): Taint {
  const places = placesOf(path);
  if (!places.includes('private')) return taintOfPath(path);
  const hazard = places.length > 1 ? 'uncertain-path' : 'private-read';
  return union(taintOfPath(path), m.origins.hazard(hazard, node, name, pathsOf(path).join()));
}

/** What differs in the content of a file, beside its existence. */
export function taintOfContent(m: Machine, path: Value): Taint {
  const paths = pathsOf(path);
  const written = paths.map((each) => m.privateFiles.get(each) ?? CLEAN);
  return written.reduce(union, m.scheduler.racesFor(paths));
}

/** The project's .sql files that a path may name. A build may have moved them, so names decide. */
export function sqlFilesAt(m: Machine, path: Value): Value {
  if (m.schema.files.size === 0) return NOTHING;
  const texts = pathsOf(path).flatMap((each) => {
    const name = posix.basename(each);
    const folder = posix.basename(posix.dirname(each));
    const pattern = patternOf(name);
    const mayBeInFolder = (file: string): boolean =>
      /\.sql$/i.test(name) || patternOf(folder).test(posix.basename(posix.dirname(file)));
    return [...m.schema.files]
      .filter(([file]) => pattern.test(posix.basename(file)) && mayBeInFolder(file))
      .map(([file, marks]) => constant(m.project.texts.get(file)).tainted(marks));
  });
  return joinAll(texts);
}
