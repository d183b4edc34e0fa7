import { invalidPath, safePath } from '../project/paths.js';
import type { Host } from '../runtime/hosts.js';
import type { Job, Outcome } from '../runtime/job.js';
import { combine, fileEntry, isAgreed, withFiles, type Tree } from '../runtime/tree.js';
import type { Workspace } from '../runtime/workspace.js';
import { invalidScenario } from '../scenario/parse.js';
import type { PrivateFiles, Round } from '../scenario/schema.js';
import { fillKeys, toBytes } from '../scenario/values.js';

/** A node between ledgers: `before` is what it will start the next one with. */
export type Node = Pick<Job, 'node' | 'host' | 'folder' | 'before'>;

function noSuchNode(id: number, count: number): Error {
  return invalidScenario(`There is no node ${id}.`, `Nodes are numbered from 1 to ${count}.`);
}

export function checkNodeNumbers({ down = [], nplLost = [], node }: Round, count: number): void {
  const ids = [...down, ...nplLost.flatMap(({ from, to }) => [from, to]), node];
  const unknown = ids.find((id = 1) => id > count);
  if (unknown !== undefined) throw noSuchNode(unknown, count);
}

export class NodeSet {
  readonly all: Node[];

  constructor(hosts: readonly Host[], workspace: Workspace, tree: Tree) {
    this.all = hosts.map((host, index) => ({
      node: index + 1,
      host,
      folder: workspace.addNode(host.installPath),
      before: tree,
    }));
  }

  get(id: number): Node {
    const node = this.all[id - 1];
    if (!node) throw noSuchNode(id, this.all.length);
    return node;
  }

  writePrivate(files: PrivateFiles): void {
    for (const { path, content, nodes } of files) {
      const name = safePath(path.replace(/^\.\.[/\\]/, ''));
      if (isAgreed(name)) throw invalidPath(path, 'is agreed, so it cannot be private');
      const entry = fileEntry(toBytes(fillKeys(content)));
      for (const node of this.all.filter(({ node }) => nodes?.includes(node) ?? true)) {
        node.before = withFiles(node.before, [[name, entry]]);
      }
    }
  }

  /** Each node keeps its private files. All take the agreed state, if there is one. */
  settle(outcomes: readonly Outcome[], agreed?: Tree): void {
    for (const node of this.all) {
      const own = outcomes.find(({ job }) => job.node === node.node)?.after ?? node.before;
      node.before = agreed ? combine(agreed, own) : own;
    }
  }
}
