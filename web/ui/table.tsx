import { useSignal } from '@preact/signals';
import type { ComponentChildren, VNode } from 'preact';
import { sortRows, type SortValue } from '../format/sort.js';
import { plainNumber, revealHidden } from '../format/text.js';

export interface Column<Row> {
  heading: string;
  /** What the column sorts by, and shows unless it has `draw`. */
  value(row: Row): SortValue;
  draw?(row: Row): ComponentChildren;
  isNumeric?: boolean;
}

interface TableProps<Row> {
  label: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
}

function cell(value: SortValue): ComponentChildren {
  if (value === undefined)
    return (
      <span class="muted" title="Unknown">
        –
      </span>
    );
  return typeof value === 'number' ? plainNumber(value) : revealHidden(value);
}

export function Table<Row>({ label, columns, rows }: TableProps<Row>): VNode {
  const order = useSignal({ index: -1, isDescending: false });
  const { index, isDescending } = order.value;
  const sortedBy = columns[index];
  const sorted = sortedBy ? sortRows(rows, sortedBy.value, isDescending) : rows;
  const direction = isDescending ? 'descending' : 'ascending';
  const sortBy = (at: number): void => {
    order.value = { index: at, isDescending: at === index && !isDescending };
  };
  return (
    <div class="scroller">
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ heading, isNumeric }, at) => (
              <th
                class={isNumeric ? 'numeric' : ''}
                aria-sort={at === index ? direction : undefined}
              >
                <button type="button" onClick={() => sortBy(at)}>
                  {heading}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sorted.map((row) => (
            <tr>
              {columns.map(({ draw, value, isNumeric }) => (
                <td class={isNumeric ? 'numeric' : ''}>{draw ? draw(row) : cell(value(row))}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
