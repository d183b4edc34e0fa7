import type { Hazard } from '../../rule.js';

/** A column whose default is volatile. A name that the text does not show is undefined. */
export interface Column {
  readonly table: string | undefined;
  readonly name: string | undefined;
}

/** A piece of SQL whose value differs between nodes. */
export interface VolatileSql {
  readonly hazard: Extract<Hazard, 'volatile-sql' | 'zoned-sql'>;
  readonly name: string;
  readonly offset: number;
  /** False where the text around it does not look like SQL. */
  readonly isInStatement: boolean;
  readonly column: Column | undefined;
}

export interface Insert {
  readonly table: string | undefined;
  /** The columns that it names. Undefined if it fills them all. */
  readonly columns: readonly string[] | undefined;
}

const MAY_BE_VOLATILE = /random|current_|now|localtime|utc|(time|date|epoch|day)\s*\(/i;
const COMMENT_OR_STRING = /--[^\n]*|\/\*[^]*?(?:\*\/|$)|'[^']*'/g;
// An escaped quote is laid out as a space and a quote.
const KEPT_STRING = /^'(now|localtime|utc) ?'$/i;
const DATE_CALL = String.raw`(?:date|time|datetime|julianday|unixepoch|strftime|timediff)\s*\(`;
const VOLATILE = new RegExp(
  String.raw`(?<![\w.$"])(?:random\s*\(\s*\)|randomblob(?=\s*\()|current_(?:timestamp|date|time)\b` +
    String.raw`|${DATE_CALL}\s*\)|strftime\s*\(\s*'\s*'\s*\))|['"](?:now|localtime|utc) ?['"]`,
  'gi',
);
const IN_DATE_CALL = new RegExp(String.raw`\b${DATE_CALL}(?:[^()]|\([^()]*\))*$`, 'i');
const BOUND_DATE = new RegExp(String.raw`\b${DATE_CALL}[^()?]{0,99}\?`, 'i');
const STATEMENT =
  /\b(select\s[^]{0,2000}?\bfrom|insert\s+(or\s+\w+\s+)?into|replace\s+into|update\s+\S+\s+set|delete\s+from|(create|alter|drop)\s+(\w+\s+)?(table|trigger|view|index))\b|^\s*select\s/i;
const CHANGE = /\b(insert|replace\s+into|update|delete|create|alter|drop|vacuum)\b/i;
const NAME = String.raw`((?:[\w\0]+\.)?["\x60[]?[\w\0]+)["\x60\]]?`;
const TABLE = new RegExp(String.raw`\btable\s+(?:if\s+not\s+exists\s+)?${NAME}`, 'gi');
const INSERT = new RegExp(
  String.raw`\b(?:insert|replace)\s+(?:or\s+\S+\s+|\0\s*)?into\s+${NAME}\s*(\([^)]*|default\b|\0)?`,
  'gi',
);
// How far back the function or column around a match is looked for.
const LOOK_BACK = 400;

/** Blanks comments and what is inside strings. Everything keeps its position. */
function masked(text: string): string {
  if (!/'|--|\/\*/.test(text)) return text;
  return text.replace(COMMENT_OR_STRING, (token) => {
    if (KEPT_STRING.test(token)) return token;
    return token.startsWith("'") ? `'${' '.repeat(token.length - 2)}'` : ' '.repeat(token.length);
  });
}

function plainName(name: string | undefined): string | undefined {
  if (name === undefined || name.includes('\0')) return undefined;
  return name.replace(/^.*\.|\W/g, '').toLowerCase();
}

export function tablesDefinedIn(text: string): (string | undefined)[] {
  return [...masked(text).matchAll(TABLE)].map(([, name]) => plainName(name));
}

/** The start of the column definition that `before` ends in. */
function startOfDefinition(before: string): number {
  let depth = 0;
  for (let index = before.length - 1; index >= 0; index--) {
    const character = before[index];
    if (character === ')') depth++;
    else if (character === '(' && depth-- === 0) return index + 1;
    else if ((character === ',' || character === ';') && depth === 0) return index + 1;
  }
  return 0;
}

function columnAt(code: string, offset: number, table: string | undefined): Column | undefined {
  const before = code.slice(Math.max(0, offset - LOOK_BACK), offset);
  const keyword = /\bdefault\s*(?:\((?:[^();]|\([^()]*\)|\((?=[^)]*$))*)?$/i.exec(before);
  if (!keyword) return undefined;
  const head = before.slice(0, keyword.index);
  const definition = head.slice(startOfDefinition(head)).replace(/^[^]*\badd\s+(column\s+)?/i, '');
  const name = /^\W*?([\w\0]+)/.exec(definition)?.[1];
  // A column's type and default may be written apart from its name.
  const isType = /^(text|integer|int|datetime|timestamp|not)$/i.test(name ?? '');
  const isTypeAlone = isType && !/^\W*\w+\W+(text|integer|int|datetime|real)\b/i.test(definition);
  return { table, name: isTypeAlone ? undefined : plainName(name) };
}

export function isStatement(text: string): boolean {
  return STATEMENT.test(text);
}

/** Whether a date function takes a bound value. */
export function bindsDate(text: string): boolean {
  return BOUND_DATE.test(text);
}

export function changesData(text: string): boolean {
  return CHANGE.test(masked(text));
}

export function mayBeVolatile(text: string): boolean {
  return MAY_BE_VOLATILE.test(text);
}

/** Finds what is volatile in a text. An unknown part of the text is `\0`. */
export function scanSql(text: string): VolatileSql[] {
  if (!mayBeVolatile(text)) return [];
  const code = masked(text);
  const isInStatement = isStatement(code);
  const tables = [...code.matchAll(TABLE)];
  return [...code.matchAll(VOLATILE)].flatMap(({ 0: match, index: offset }) => {
    const before = code.slice(Math.max(0, offset - LOOK_BACK), offset);
    if (/^['"]/.test(match) && !IN_DATE_CALL.test(before)) return [];
    const table = plainName(tables.findLast(({ index }) => index < offset)?.[1]);
    return {
      hazard: /^.(localtime|utc)/i.test(match) ? 'zoned-sql' : 'volatile-sql',
      name: `SQL ${text.slice(offset, offset + match.length).replace(/\s+/g, '')}`,
      offset,
      isInStatement,
      column: columnAt(code, offset, table),
    } as const;
  });
}

export function insertsIn(text: string): Insert[] {
  if (!/into/i.test(text)) return [];
  return [...masked(text).matchAll(INSERT)].map(([, table, list]) => ({
    table: plainName(table),
    columns: list === undefined ? undefined : (list.toLowerCase().match(/\w+/g) ?? []),
  }));
}
