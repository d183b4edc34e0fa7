import type { Node } from '@babel/types';
import { Fate, union, unionAll, withStep, type Flow, type Taint } from '../domain/taint.js';
import type { Machine } from '../machine.js';
import { markSql } from './literals.js';
import { insertsIn, tablesDefinedIn, type Column, type Insert } from './scan.js';

interface Default {
  readonly column: Column;
  readonly taint: Taint;
}

function omits({ table, columns }: Insert, column: Column): boolean {
  const isSameTable = table === undefined || column.table === undefined || table === column.table;
  return isSameTable && !!columns && !(column.name && columns.includes(column.name));
}

/** The volatile column defaults of the project, and the inserts that fall back on them. */
export class Schema {
  /** The marks of each string that has been scanned. */
  readonly literals = new Map<Node, Taint>();
  /** The marks of each .sql file. */
  readonly files = new Map<string, Taint>();
  private readonly defaults = new Map<number, Default>();
  private readonly inserts = new Map<string, { insert: Insert; node: Node }>();

  constructor(private readonly m: Machine) {}

  /** A database may be shipped ready-made, so a .sql file's tables count even if it is never run. */
  readSqlFiles(): void {
    for (const [file, text] of this.m.project.texts) {
      if (!/\.sql$/i.test(file)) continue;
      const marks = markSql(this.m, { file, line: 1, column: 1 }, undefined, text);
      this.files.set(file, marks);
      for (const mark of marks) this.define(mark, []);
    }
  }

  /** The sources in statements that a database runs. `marks` is the taint of their text. */
  run(texts: readonly string[], marks: Taint, node: Node, isAgreed: boolean): Taint {
    const sources: Taint[] = [];
    for (const mark of marks) {
      if (mark.origin.sql?.column) this.define(mark, texts);
      else sources.push(mark.origin.sql ? this.activate(mark) : [mark]);
    }
    let taint = unionAll(sources);
    for (const insert of texts.flatMap(insertsIn)) {
      if (isAgreed) this.inserts.set(JSON.stringify(insert), { insert, node });
      for (const { column, taint: source } of this.defaults.values()) {
        if (!omits(insert, column)) continue;
        taint = union(
          taint,
          withStep(source, node, 'used by an insert that leaves the column out'),
        );
      }
    }
    return taint;
  }

  /** Turns a mark into a source at the same place. */
  activate({ origin, last }: Flow): Taint {
    const taint = this.m.origins.at(origin.place, origin.node, origin.name, origin);
    return taint.map((flow) => ({ origin: flow.origin, last }));
  }

  private define(mark: Flow, texts: readonly string[]): void {
    const written = mark.origin.sql?.column;
    if (!written || this.defaults.has(mark.origin.id)) return;
    const tables = new Set(texts.flatMap(tablesDefinedIn));
    const column = {
      ...written,
      table: written.table ?? (tables.size === 1 ? [...tables][0] : undefined),
    };
    const taint = this.activate(mark);
    this.defaults.set(mark.origin.id, { column, taint });
    // The table outlives the round, so an insert that came earlier meets it in the next.
    for (const { insert, node } of this.inserts.values()) {
      if (!omits(insert, column)) continue;
      this.m.origins.settle(taint, Fate.Diverges, node, 'fills a column that an insert leaves out');
    }
  }
}
