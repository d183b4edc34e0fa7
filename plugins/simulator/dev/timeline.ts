import { describeChanges } from '../diagnosis/diff.js';
import type { Tree } from '../runtime/tree.js';
import type { LedgerView } from './view.js';

const MAX_ROWS = 100;

export const isQuiet = ({
  status,
  inputs,
  outputs,
  logs,
  problems,
}: Omit<LedgerView, 'id'>): boolean =>
  status === 'agreed' && inputs.length + outputs.length + logs.length + problems.length === 0;

/** The last ledgers, as the page lists them. Quiet ones share a row, so they push no other out. */
export class Timeline {
  /** The latest first. */
  private rows: { view: LedgerView; before: Tree; after: Tree }[] = [];
  private count = 0;
  private isNewRowDue = false;

  get views(): LedgerView[] {
    return this.rows.map(({ view }) => view);
  }

  add(ledger: Omit<LedgerView, 'id'>, before: Tree, after: Tree): LedgerView {
    const [last] = this.rows;
    const follows =
      last?.view.ledger === ledger.ledger - 1 && String(last.view.nodes) === String(ledger.nodes);
    const isNewRowDue = this.isNewRowDue;
    this.isNewRowDue = false;
    if (last && follows && !isNewRowDue && isQuiet(last.view) && isQuiet(ledger)) {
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
