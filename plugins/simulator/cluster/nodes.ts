import { invalidPath, safePath } from '../../../core/index.js';
import type { Job } from '../runtime/job.js';
import { fileEntry, isAgreed, withFiles, type Tree } from '../runtime/tree.js';
import { invalidScenario } from '../scenario/parse.js';
import type { PrivateFiles, Round } from '../scenario/schema.js';
import { fillKeys, toBytes } from '../scenario/values.js';

export type Node = Pick<Job, 'node' | 'host' | 'folder'>;

export function noSuchNode(id: number, count: number): Error {
  return invalidScenario(`There is no node ${id}.`, `Nodes are numbered from 1 to ${count}.`);
}

export function checkNodeNumbers(round: Round, count: number): void {
  const { down = [], nplLost = [], nplLate = [], late = [], paused = [] } = round;
  const ids = [
    ...down,
    ...(round.inputsLost ?? []),
    ...[...nplLost, ...nplLate].flatMap(({ from, to }) => [from, to]),
    ...[...late, ...paused, round].map(({ node }) => node),
  ];
  const unknown = ids.find((id = 1) => id > count);
  if (unknown !== undefined) throw noSuchNode(unknown, count);
}

/** Each node's tree, with the files that are meant for it. */
export function withPrivateFiles(trees: readonly Tree[], files: PrivateFiles): readonly Tree[] {
  return files.reduce((before, { path, content, nodes }) => {
    const name = safePath(path.replace(/^\.\.[/\\]/, ''));
    if (isAgreed(name)) throw invalidPath(path, 'is agreed, so it cannot be private');
    const entry = fileEntry(toBytes(fillKeys(content)));
    return before.map((tree, index) =>
      (nodes?.includes(index + 1) ?? true) ? withFiles(tree, [[name, entry]]) : tree,
    );
  }, trees);
}
