import { isDeepStrictEqual } from 'node:util';
import { describeChanges } from '../diagnosis/diff.js';
import type { Tree } from '../runtime/tree.js';
import type { LedgerView } from './view.js';

const MAX_ROWS = 100;

type Ledger = Omit<LedgerView, 'id'>;

const isIdle = ({ status, inputs, outputs }: Ledger): boolean =>
  status === 'agreed' && inputs.length + outputs.length === 0;

const repeats = (last: Ledger, next: Ledger): boolean =>
  last.ledger === next.ledger - 1 &&
  isIdle(last) &&
  isIdle(next) &&
  (['nodes', 'logs', 'problems'] as const).every((part) =>
    isDeepStrictEqual(last[part], next[part]),
  );

/** The last ledgers, as the page lists them. Idle ones share a row, so they push no other out. */
export class Timeline {
  /** The latest first. */
  private rows: { view: LedgerView; before: Tree; after: Tree }[] = [];
  private count = 0;
  private isNewRowDue = false;

  get views(): LedgerView[] {
    return this.rows.map(({ view }) => view);
  }

  add(ledger: Ledger, before: Tree, after: Tree): LedgerView {
    const [last] = this.rows;
    const isNewRowDue = this.isNewRowDue;
    this.isNewRowDue = false;
    if (last && !isNewRowDue && repeats(last.view, ledger)) {
      last.view = {
        ...last.view,
        ledger: ledger.ledger,
        since: last.view.since ?? last.view.ledger,
      };
      last.after = after;
      return last.view;
    }
    const view = { ...ledger, id: ++this.count };
    this.rows = [{ view, before, after }, ...this.rows.slice(0, MAX_ROWS - 1)];
    return view;
  }

  /** What a row's ledgers did to the state. */
  async diffOf(id: number): Promise<string> {
    const row = this.rows.find(({ view }) => view.id === id);
    return row ? describeChanges(row.before, row.after) : '';
  }

  /** After a reload, so that no row's diff holds the change to the code. */
  endRow(): void {
    this.isNewRowDue = true;
  }

  rewind(ledger: number): void {
    this.endRow();
    this.rows = this.rows.filter(({ view }) => (view.since ?? view.ledger) <= ledger);
    const [last] = this.rows;
    if (last && last.view.ledger > ledger) last.view = { ...last.view, ledger };
  }
}
