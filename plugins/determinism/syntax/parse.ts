import { parse, type ParserOptions, type ParserPlugin } from '@babel/parser';
import type { Comment, Program } from '@babel/types';
import { repair, salvage, type SyntaxFault } from './repair.js';
import { resolveScopes } from './scopes.js';

export interface ParsedFile {
  program: Program;
  comments: readonly Comment[];
  /** The first thing wrong. The program then holds what could be saved. */
  fault?: SyntaxFault;
}

interface Attempt extends Partial<ParsedFile> {
  options: ParserOptions;
}

const JS: ParserPlugin[] = ['decorators-legacy', 'decoratorAutoAccessors'];
const TS: ParserPlugin[] = ['typescript', ...JS];
const JSX: ParserPlugin[] = ['jsx', ...JS];
// Each repair parses the file again.
const MAX_REPAIRS = 12;

function dialectsOf(path: string): ParserOptions[] {
  const common: ParserOptions = {
    sourceFilename: path,
    errorRecovery: true,
    attachComment: false,
    allowReturnOutsideFunction: true,
    allowAwaitOutsideFunction: true,
    allowImportExportEverywhere: true,
    allowSuperOutsideMethod: true,
    allowUndeclaredExports: true,
  };
  const jsx: ParserPlugin[] = path.endsWith('x') ? ['jsx'] : [];
  // TypeScript is tried on any file, since pasted source has no name to tell by.
  const languages = /\.[cm]?tsx?$/i.test(path) ? [TS] : [JS, TS, JSX];
  return languages.flatMap((plugins) =>
    (['module', 'script'] as const).map((sourceType) => ({
      ...common,
      sourceType,
      plugins: [...plugins, ...jsx],
    })),
  );
}

function faultOf(error: unknown): SyntaxFault {
  const { message, loc } = error as { message: string; loc?: Omit<SyntaxFault, 'message'> };
  if (!loc) throw error;
  const { line, column, index } = loc;
  return { message: message.replace(/\.? \(\d+:\d+\)$/, ''), line, column, index };
}

function attempt(text: string, options: ParserOptions): Attempt {
  try {
    const { program, comments, errors } = parse(text, options);
    const [error] = errors ?? [];
    return { options, program, comments: comments ?? [], fault: error && faultOf(error) };
  } catch (error) {
    return { options, fault: faultOf(error) };
  }
}

function bestAttempt(path: string, text: string): Attempt {
  const attempts: Attempt[] = [];
  for (const options of dialectsOf(path)) {
    const next = attempt(text, options);
    if (!next.fault) return next;
    attempts.push(next);
  }
  // The dialect that got furthest is the one the author meant.
  return attempts.reduce((best, next) =>
    (next.fault?.index ?? 0) > (best.fault?.index ?? 0) ? next : best,
  );
}

function recover(text: string, failed: Attempt): ParsedFile {
  const { options, fault } = failed;
  let repaired = text;
  let latest = failed;
  for (let count = 0; !latest.program && latest.fault && count < MAX_REPAIRS; count++) {
    repaired = repair(repaired, latest.fault);
    latest = attempt(repaired, options);
  }
  const program = latest.program ?? parse('', options).program;
  for (const piece of salvage(text, latest.program ? repaired : '')) {
    const { line: startLine, column: startColumn, index: startIndex } = piece;
    const saved = attempt(piece.code, { ...options, startLine, startColumn, startIndex });
    program.body.push(...(saved.program?.body ?? []));
  }
  return { program, comments: latest.comments ?? [], fault };
}

/** Parses JS or TS, in either module system or a mix, and resolves its scopes. */
export function parseFile(path: string, text: string): ParsedFile {
  const best = bestAttempt(path, text);
  const { program, comments = [], fault } = best;
  const parsed = program ? { program, comments, fault } : recover(text, best);
  resolveScopes(parsed.program);
  return parsed;
}
