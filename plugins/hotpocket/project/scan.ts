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

const BLANK = /Comment$|^WhiteSpace$|^LineTerminatorSequence$/;

function textOf({ type, value }: Token): string | undefined {
  if (type !== 'StringLiteral' && !type.includes('Template')) return undefined;
  return value.slice(1, value.endsWith('${') ? -2 : -1).replaceAll('\\\\', '/');
}

/** Reads what a file imports. It takes tokens, not a tree, so that a syntax error hides nothing. */
export function scan(text: string): Scan {
  const tokens: Token[] = [];
  let offset = 0;
  for (const { type, value } of tokenize(text)) {
    if (!BLANK.test(type)) tokens.push({ type, value, start: offset });
    offset += value.length;
  }
  const valueAt = (index: number): string | undefined => tokens[index]?.value;
  const found: Scan = { imports: [], strings: new Set(), callsInit: false };
  let isTypeOnly = false;

  tokens.forEach((token, at) => {
    const { value, start, type } = token;
    const string = textOf(token);
    if (string !== undefined) found.strings.add(string);
    const before = valueAt(at - 1);
    if (value === 'init' && before === '.' && valueAt(at + 1) === '(') found.callsInit = true;
    if (value === 'import' || value === 'export') {
      isTypeOnly = valueAt(at + 1) === 'type' && valueAt(at + 2) !== 'from';
    }

    const callee = before === '(' ? valueAt(at - 2) : undefined;
    const isMember = valueAt(at - 3) === '.' && valueAt(at - 4) !== 'module';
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
  });
  return found;
}
