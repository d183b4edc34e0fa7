import type { VNode } from 'preact';
import type { Json } from '../../protocol.js';
import { asText, count, labelFor, plainNumber } from '../../../web/format/text.js';
import { CodeBlock, JsonBlock } from '../../../web/ui/code-block.js';
import { Disclosure } from '../../../web/ui/disclosure.js';
import { Facts } from '../../../web/ui/facts.js';
import { Table } from '../../../web/ui/table.js';

const MAX_DEPTH = 4;
const MAX_COLUMNS = 7;
const MAX_CELL_LENGTH = 70;
const LONG_LIST = 20;
const LONG_TEXT = 600;

const isRecord = (value: unknown): value is Json =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function spell(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  return typeof value === 'number' ? plainNumber(value) : asText(value);
}

function Scalar({ value }: { value: unknown }): VNode {
  const text = spell(value);
  const isHex = /^0x[\da-f]+$/i.test(text);
  if (text.includes('\n') || (isHex && text.length > LONG_TEXT))
    return <CodeBlock text={String(value)} />;
  return isHex ? <code>{text}</code> : <>{text}</>;
}

const fitsInCell = (value: unknown): boolean =>
  typeof value !== 'object' && String(value).length <= MAX_CELL_LENGTH;

const isWord = (value: unknown): boolean => typeof value === 'string' && /^[\w./-]+$/.test(value);

function List({ items, depth }: { items: unknown[]; depth: number }): VNode {
  if (items.every(isWord)) return <>{asText(items.join(', '))}</>;
  const rows = items.filter(isRecord);
  const keys = [...new Set(rows.flatMap(Object.keys))];
  const isFlat = rows.length === items.length && rows.flatMap(Object.values).every(fitsInCell);
  if (isFlat && keys.length <= MAX_COLUMNS) {
    const columns = keys.map((key) => ({
      heading: asText(labelFor(key)),
      value: (row: Json) => (row[key] === undefined ? undefined : spell(row[key])),
    }));
    return <Table label={count(rows.length, 'row')} columns={columns} rows={rows} />;
  }
  return (
    <ul class={rows.length > 0 ? 'ruled' : 'bullets'}>
      {items.map((item) => (
        <li>
          <DataView value={item} depth={depth + 1} />
        </li>
      ))}
    </ul>
  );
}

/** Draws any JSON for people. Nothing in it becomes a link, since anyone may have written it. */
export function DataView({ value, depth = 0 }: { value: unknown; depth?: number }): VNode {
  if (typeof value !== 'object' || value === null) return <Scalar value={value} />;
  if (Object.keys(value).length === 0) return <span class="muted">None</span>;
  if (depth >= MAX_DEPTH) return <JsonBlock value={value} />;
  if (Array.isArray(value)) {
    const list = <List items={value} depth={depth} />;
    if (value.length <= LONG_LIST) return list;
    return <Disclosure summary={count(value.length, 'item')}>{list}</Disclosure>;
  }
  return (
    <Facts
      facts={Object.entries(value).map(([key, item]) => [
        asText(labelFor(key)),
        <DataView value={item} depth={depth + 1} />,
      ])}
    />
  );
}
