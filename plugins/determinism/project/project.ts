import { posix } from 'node:path';
import type { Node } from '@babel/types';
import { KernelError } from '../../../core/index.js';
import { ProjectError } from '../../hotpocket/index.js';
import { maskSecrets } from '../../../secrets/index.js';
import { MAX_BYTES, MAX_FILES, type CheckInput } from '../schemas.js';
import { parseFile, type ParsedFile } from '../syntax/parse.js';
import { findEntries } from './entries.js';
import { isCode, Resolver } from './resolver.js';

/** The name under which `source` is checked. */
const SOURCE_PATH = 'contract.js';

export interface Place {
  readonly file: string;
  readonly line: number;
  /** From 1. */
  readonly column: number;
}

export function placeOf(node: Node): Place {
  const { filename = '', start } = node.loc ?? {};
  return { file: filename, line: start?.line ?? 0, column: (start?.column ?? 0) + 1 };
}

function normalisePath(path: string): string {
  return posix.normalize(path.replaceAll('\\', '/'));
}

function normaliseText(text: string): string {
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}

function refuseOversized(files: [string, string][]): void {
  const hint = 'Send only the contract: leave out node_modules, bundles, clients and tests.';
  if (files.length > MAX_FILES) {
    const message = `The project has ${files.length} files, and the limit is ${MAX_FILES}.`;
    throw new KernelError('INPUT_TOO_LARGE', message, { hint });
  }
  const bytes = files.reduce((sum, [, text]) => sum + Buffer.byteLength(text), 0);
  if (bytes > MAX_BYTES) {
    const message = `The source is ${bytes} bytes, and the limit is 2 MB (${MAX_BYTES} bytes).`;
    throw new KernelError('INPUT_TOO_LARGE', message, { hint });
  }
}

function filesOf({ source, files, entry }: CheckInput): [string, string][] {
  if (source !== undefined && files === undefined) return [[entry ?? SOURCE_PATH, source]];
  if (files !== undefined && !source) return Object.entries(files);
  throw new KernelError('INVALID_ARGUMENTS', 'Give either source or files, and not both.', {
    hint: 'source is the text of one file. files maps each path of a project to its text.',
  });
}

/** The files to check. Each is parsed when the entry first reaches it. */
export class Project {
  readonly texts: ReadonlyMap<string, string>;
  readonly resolver: Resolver;
  readonly entries: readonly string[];
  /** The files reached so far. */
  readonly parsed = new Map<string, ParsedFile>();
  private readonly lines = new Map<string, string[]>();

  constructor(input: CheckInput) {
    const files = filesOf(input);
    refuseOversized(files);
    this.texts = new Map(files.map(([path, text]) => [normalisePath(path), normaliseText(text)]));
    this.resolver = new Resolver(this.texts);
    this.entries = input.entry ? [this.named(input.entry)] : findEntries(this.texts, this.resolver);
    if (this.entries.length === 0) {
      throw new ProjectError('NO_SOURCE', 'None of the files is JavaScript or TypeScript.', {
        hint: 'Name each file by its path, with its extension: {"src/index.js": "…"}.',
      });
    }
  }

  get codeFiles(): string[] {
    return [...this.texts.keys()].filter(isCode);
  }

  parse(path: string): ParsedFile {
    let file = this.parsed.get(path);
    if (!file) {
      file = parseFile(path, this.texts.get(path) ?? '');
      this.parsed.set(path, file);
    }
    return file;
  }

  textOf(node: Node): string {
    return this.texts.get(node.loc?.filename ?? '')?.slice(node.start ?? 0, node.end ?? 0) ?? '';
  }

  lineAt({ file, line }: Pick<Place, 'file' | 'line'>): string {
    let lines = this.lines.get(file);
    if (!lines) {
      lines = maskSecrets(this.texts.get(file) ?? '').split(/[\n\u2028\u2029]/);
      this.lines.set(file, lines);
    }
    return lines[line - 1] ?? '';
  }

  private named(entry: string): string {
    const path = this.resolver.fileAt(normalisePath(entry));
    if (path !== undefined) return path;
    throw new ProjectError('ENTRY_NOT_FOUND', `The entry "${entry}" is not among the files.`, {
      hint: `Leave entry out, or choose one of: ${this.codeFiles.slice(0, 20).join(', ')}.`,
    });
  }
}
