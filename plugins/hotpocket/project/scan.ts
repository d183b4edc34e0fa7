import tokenize from 'js-tokens';

export interface ImportSite {
  /** For a computed name, the part that is known: its start, which may be empty. */
  specifier: string;
  /** Of the string that names it, quotes included. */
  start: number;
  end: number;
  isComputed: boolean;
  isRequire: boolean;
}

export interface Scan {
  imports: ImportSite[];
  /** Every string, and every fixed part of a template. */
  strings: Set<string>;
  callsInit: boolean;
}

interface Token {
  type: string;
  value: string;
  start: number;
}

const BLANK = new Set([
  'WhiteSpace',
  'LineTerminatorSequence',
  'SingleLineComment',
  'MultiLineComment',
  'HashbangComment',
]);
const MAY_IMPORT = /require|import|from\s*['"/]/g;
/** How many tokens before and after one can bear on its meaning. */
const [BEHIND, AHEAD] = [4, 2];

function textOf({ type, value }: Token): string | undefined {
  if (type !== 'StringLiteral' && !type.includes('Template')) return undefined;
  return value.slice(1, value.endsWith('${') ? -2 : -1).replaceAll('\\\\', '/');
}

/** Reads tokens until those that start before `limit` are understood. */
function scanUpTo(text: string, limit: number): Scan {
  // A ring, since keeping every token of a large file costs more than reading them.
  const recent = new Array<Token | undefined>(BEHIND + 1 + AHEAD);
  const valueAt = (index: number): string | undefined =>
    index < 0 ? undefined : recent[index % recent.length]?.value;
  const found: Scan = { imports: [], strings: new Set(), callsInit: false };
  let isTypeOnly = false;

  const read = (at: number): void => {
    const token = at < 0 ? undefined : recent[at % recent.length];
    if (!token) return;
    const { value, start, type } = token;
    const string = textOf(token);
    if (string !== undefined) found.strings.add(string);
    const before = valueAt(at - 1);
    if (value === 'init' && before === '.' && valueAt(at + 1) === '(') found.callsInit = true;
    if (value === 'import' || value === 'export') {
      isTypeOnly = valueAt(at + 1) === 'type' && valueAt(at + 2) !== 'from';
    }

    const callee = before === '(' ? valueAt(at - 2) : undefined;
    const isMember =
      valueAt(at - 3) === '.' && !/^(module|main|mainModule)$/.test(valueAt(at - 4) ?? '');
    const isCall = (callee === 'require' || callee === 'import') && !isMember && value !== ')';
    const isStatement = type === 'StringLiteral' && (before === 'from' || before === 'import');
    if (!isCall && !(isStatement && !isTypeOnly)) return;
    const isWhole = isStatement || (/^[),]$/.test(valueAt(at + 1) ?? '') && string !== undefined);
    found.imports.push({
      specifier: string ?? '',
      start,
      end: start + value.length,
      isComputed: !isWhole,
      isRequire: callee === 'require',
    });
  };

  let count = 0;
  const add = (token?: Token): void => {
    recent[count % recent.length] = token;
    read(count++ - AHEAD);
  };
  let offset = 0;
  let past = 0;
  for (const { type, value } of tokenize(text)) {
    if (!BLANK.has(type)) add({ type, value, start: offset });
    if (offset > limit && !BLANK.has(type) && ++past > BEHIND + AHEAD) break;
    offset += value.length;
  }
  for (let rest = 0; rest < AHEAD; rest++) add();
  return found;
}

/**
 * Reads what a file imports. It takes tokens, not a tree, so that a syntax error hides nothing.
 * Imports mostly stand at the top, so the rest of the file is read only if more is asked for.
 */
export function scan(text: string): Scan {
  let last = 0;
  for (const { index } of text.matchAll(MAY_IMPORT)) last = index;
  let whole: Scan | undefined;
  const scanWhole = (): Scan => (whole ??= scanUpTo(text, Infinity));
  return {
    imports: scanUpTo(text, last).imports,
    get strings() {
      return scanWhole().strings;
    },
    get callsInit() {
      return text.includes('init') && scanWhole().callsInit;
    },
  };
}
