import type { Node } from '@babel/types';

export interface Insertion {
  offset: number;
  line: number;
  /** In the source, from 0. */
  column: number;
  text: string;
}

const isNode = (value: unknown): value is Node =>
  typeof (value as Partial<Node> | null | undefined)?.type === 'string';

/** Puts text around nodes. It removes nothing and adds no line, so every line keeps its number. */
export class Rewrite {
  private readonly wraps = new Map<Node, [before: string, after: string][]>();
  private readonly insertions: Insertion[] = [];

  /** The first wrap of a node is the outermost. */
  wrap(node: Node, before: string, after = ''): void {
    this.wraps.set(node, [...(this.wraps.get(node) ?? []), [before, after]]);
  }

  /** `visit` may wrap the node that it gets, and any below it. */
  walk(node: Node, visit: (node: Node, parent?: Node) => void, parent?: Node): void {
    visit(node, parent);
    const wraps = this.wraps.get(node) ?? [];
    for (const [before] of wraps) this.insert(node, 'start', before);
    for (const child of Object.values(node).flat())
      if (isNode(child)) this.walk(child, visit, node);
    for (const [, after] of wraps.toReversed()) this.insert(node, 'end', after);
  }

  /** What the walk added, in the order of the source. */
  finish(): Insertion[] {
    return this.insertions.toSorted((a, b) => a.offset - b.offset);
  }

  private insert(node: Node, side: 'start' | 'end', text: string): void {
    const { line = 1, column = 0 } = node.loc?.[side] ?? {};
    if (text) this.insertions.push({ offset: node[side] ?? 0, line, column, text });
  }
}

export function applyInsertions(source: string, insertions: readonly Insertion[]): string {
  const parts = insertions.map(
    ({ offset, text }, index) => source.slice(insertions[index - 1]?.offset ?? 0, offset) + text,
  );
  return parts.join('') + source.slice(insertions.at(-1)?.offset ?? 0);
}

/** Where a column of the rewritten code, counted from 1, was in the source. */
export function originalColumn(
  insertions: readonly Insertion[],
  line: number,
  column: number,
): number {
  let added = 0;
  for (const insertion of insertions) {
    if (insertion.line !== line) continue;
    const start = insertion.column + 1 + added;
    if (column < start) break;
    if (column < start + insertion.text.length) return insertion.column + 1;
    added += insertion.text.length;
  }
  return column - added;
}
