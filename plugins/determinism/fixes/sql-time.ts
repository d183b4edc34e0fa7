import type { Node, StringLiteral, TemplateLiteral } from '@babel/types';
import type { Access, Mend, MendContext, Site, TextEdit } from '../mend.js';
import { canRun, isCall } from '../queries/nodes.js';
import { readsOf } from '../queries/uses.js';
import { between, endOf, insertAfter, insertBefore, isTypeScript, startOf } from './edits.js';
import { timeAt } from './ledger-time.js';

type Literal = StringLiteral | TemplateLiteral;

const CLOCK =
  /current_(timestamp|date|time)\b|\\?['"]now\\?['"]|\b(date|time|datetime|julianday|unixepoch)\s*\(\s*\)/gi;
const OUTLIVES_ROUND = /\bcreate\s+(temp\w*\s+)?(trigger|view|index)\b/i;
const DEFAULT = /\bdefault\s*(?=(\((?:[^();]|\([^()]*\))*(?:\([^()]*)?)?$)/i;
const LOOK_BACK = 400;

const isLiteral = (node: Node | undefined): node is Literal =>
  node?.type === 'StringLiteral' || node?.type === 'TemplateLiteral';

/** The SQL with each reading of the clock in it replaced by the time that `time` computes. */
function atTime(sql: string, time: string): string {
  const value = `'\${new Date(${time}).toISOString()}'`;
  return sql.replace(CLOCK, (_, part?: string, call?: string) => {
    const name = call ?? part?.toLowerCase().replace('timestamp', 'datetime');
    return name ? `${name}(${value})` : value;
  });
}

/** The end of the parenthesis that opens at `start`. */
function closingOf(text: string, start: number): number | undefined {
  let depth = 0;
  for (const { 0: token, index } of text.slice(start).matchAll(/'[^']*'|[()]/g)) {
    depth += token === '(' ? 1 : token === ')' ? -1 : 0;
    if (depth === 0) return start + index;
  }
  return undefined;
}

/** A constant at the top of a module becomes a function of `ctx`. */
function asFunction(context: MendContext, literal: Literal): Access | undefined {
  const declarator = context.parentOf(literal);
  const declaration = declarator && context.parentOf(declarator);
  if (declarator?.type !== 'VariableDeclarator' || !declaration) return undefined;
  if (context.parentOf(declaration)?.type !== 'Program') return undefined;
  const edits = [insertBefore(literal, isTypeScript(literal) ? '(ctx: any) => ' : '(ctx) => ')];
  for (const read of readsOf(context, declarator.id) ?? []) {
    const access = isCall(context.parentOf(read)) ? context.contextAt(read) : undefined;
    if (!access) return undefined;
    edits.push(insertAfter(read, `(${access.code})`), ...access.edits);
  }
  return { code: 'ctx', edits };
}

/** Makes the literal a template, into which `fill` puts the time. */
function withTime(
  context: MendContext,
  literal: Literal,
  fill: (time: string) => TextEdit[],
): TextEdit[] | undefined {
  const isTagged = context.parentOf(literal)?.type === 'TaggedTemplateExpression';
  const isPlain = literal.type === 'StringLiteral';
  if (isTagged || (isPlain && /`|\$\{/.test(context.textOf(literal)))) return undefined;
  const access = asFunction(context, literal) ?? context.contextAt(literal);
  if (!access || access.caveat) return undefined;
  const quotes = isPlain ? [startOf(literal), endOf(literal) - 1] : [];
  return [
    ...access.edits,
    ...quotes.map((start) => between(literal, start, start + 1, '`')),
    ...fill(timeAt(context, literal, access)),
  ];
}

interface Default {
  table: string;
  column: string;
  value: string;
}

function defaultAt(source: string, offset: number): Default | undefined {
  const from = Math.max(0, offset - LOOK_BACK);
  const keyword = DEFAULT.exec(source.slice(from, offset));
  if (!keyword) return undefined;
  const start = from + keyword.index + keyword[0].length;
  const end = source[start] === '(' ? closingOf(source, start) : undefined;
  const value = end
    ? source.slice(start + 1, end)
    : /^\w+/.exec(source.slice(start, start + 20))?.[0];
  const before = source.slice(0, from + keyword.index).replace(/--.*/g, '');
  const table = [...before.matchAll(/\btable\s+(?:if\s+not\s+exists\s+)?\W?(\w+)/gi)].at(-1)?.[1];
  const column = /(?:[(,]|\badd\s+(?:column\s)?)\W*(\w+)(?:[\w\s]|\(\d+\))*$/i.exec(
    before.slice(-LOOK_BACK),
  )?.[1];
  return { table: table ?? '', column: column ?? '', value: value ?? '' };
}

/** The table may exist already, so its default stays, and every insert names the column. */
function fillColumn(
  context: MendContext,
  { table, column, value }: Default,
): TextEdit[] | undefined {
  if (!table || !column || !value || /[`$]/.test(value)) return undefined;
  const insert = new RegExp(String.raw`\binto\s+\W?${table}\W?\s*\(([^()]*)\)\s*values\s*\(`, 'gi');
  const edits: TextEdit[] = [];
  for (const literal of context.nodes.filter(isLiteral).filter((node) => canRun(context, node))) {
    const text = context.textOf(literal);
    for (const { 0: head, 1: columns = '', index } of text.matchAll(insert)) {
      if (new RegExp(String.raw`\b${column}\b`, 'i').test(columns)) continue;
      const end = closingOf(text, index + head.length - 1);
      if (end === undefined || /^\s*,/.test(text.slice(end + 1)) || OUTLIVES_ROUND.test(text))
        return undefined;
      const add = (offset: number, item: string): TextEdit => {
        const start = startOf(literal) + text.slice(0, offset).trimEnd().length;
        return between(literal, start, start, `, ${item}`);
      };
      const filled = withTime(context, literal, (time) => [
        add(index + head.indexOf(')'), column),
        add(end, atTime(value, time)),
      ]);
      if (!filled) return undefined;
      edits.push(...filled);
    }
  }
  return edits;
}

function inStatement(
  context: MendContext,
  { node, offset: found }: Site,
  source: string,
): TextEdit[] | undefined {
  const offset = source[found - 1] === '\\' ? found - 1 : found;
  const { 0: clock, index } =
    new RegExp(CLOCK.source, 'i').exec(source.slice(offset, offset + 40)) ??
    ({} as Partial<RegExpExecArray>);
  if (!isLiteral(node) || !clock || index !== 0 || OUTLIVES_ROUND.test(context.textOf(node)))
    return undefined;
  return withTime(context, node, (time) => [
    between(node, offset, offset + clock.length, atTime(clock, time)),
  ]);
}

export function useLedgerTimeInSql(site: Site, context: MendContext): Mend {
  if (/random/i.test(site.name)) return undefined;
  const source = context.sourceOf(site.file);
  const column = defaultAt(source, site.offset);
  const edits = column ? fillColumn(context, column) : inStatement(context, site, source);
  return edits?.length ? { title: 'Give SQLite the time of the ledger', edits } : undefined;
}
