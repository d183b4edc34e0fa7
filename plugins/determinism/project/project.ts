import { posix } from 'node:path';
import type { Node } from '@babel/types';
import { KernelError } from '../../../core/index.js';
import { maskSecrets } from '../../../secrets/index.js';
import {
  isBundlerOutput,
  isCode,
  isRelative,
  spellingsOf,
  type Import,
  type Resolution,
  type Project as Model,
} from '../../hotpocket/index.js';
import { MAX_BYTES, MAX_FILES } from '../schemas.js';
import { parseFile, type ParsedFile } from '../syntax/parse.js';
import { Positions } from './positions.js';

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

const LINE_BREAK = /[\n\u2028\u2029]/;
const STRETCH_LINES = 250;
/** More than any secret spans: the longest is an RSA key of 8,192 bits, at 100 lines. */
const SECRET_LINES = 125;

const isSql = (file: string): boolean => /\.sql$/i.test(file);

function refuseOversized(count: number, bytes: number): void {
  const hint = 'Check the source of the contract alone: not node_modules, nor a bundle.';
  if (count > MAX_FILES) {
    const message = `The contract has ${count} files, and the limit is ${MAX_FILES}.`;
    throw new KernelError('INPUT_TOO_LARGE', message, { hint });
  }
  if (bytes > MAX_BYTES) {
    const message = `The source is ${bytes} bytes, and the limit is 2 MB (${MAX_BYTES} bytes).`;
    throw new KernelError('INPUT_TOO_LARGE', message, { hint });
  }
}

/** A project's text and syntax trees. Each file is parsed when the entry first reaches it. */
export class Project {
  readonly texts = new Map<string, string>();
  readonly entries: readonly string[];
  /** The files reached so far. */
  readonly parsed = new Map<string, ParsedFile>();
  /** What the contract may load, and the limits left no room for. */
  readonly leftOut: string[] = [];
  private readonly parsedPackages = new Map<string, ParsedFile>();
  private readonly lines = new Map<string, string[]>();
  private readonly positions = new Map<string, Positions>();

  constructor(
    readonly model: Model,
    /** Texts that stand in for the model's. They must import the same files. */
    private readonly changed: ReadonlyMap<string, string> = new Map(),
  ) {
    this.entries = model.entries;
    const sizeOf = (file: string): number => model.folder.stat(file)?.size ?? 0;
    // Only code is analysed, so imported data of any size can be passed over.
    const needed = [...model.modules.keys()].filter(
      (file) => isCode(file) || this.entries.includes(file),
    );
    let bytes = needed.reduce((sum, file) => sum + sizeOf(file), 0);
    refuseOversized(needed.length, bytes);
    for (const file of needed) this.load(file);

    // A database may be shipped ready-made, so SQL that the code never names counts where it fits.
    const sql = model
      .ownFiles()
      .filter(isSql)
      .sort((a, b) => sizeOf(a) - sizeOf(b));
    const named = sql.length > 0 ? model.namedFiles().filter(isSql) : [];
    const data = [...model.modules.keys()].filter((file) => !this.texts.has(file));
    for (const file of new Set([...named, ...model.possible.keys(), ...data, ...sql])) {
      if (bytes + sizeOf(file) <= MAX_BYTES && this.texts.size < MAX_FILES) {
        bytes += sizeOf(file);
        this.load(file);
      } else if (isCode(file) || named.includes(file)) this.leftOut.push(file);
    }
  }

  withTexts(texts: ReadonlyMap<string, string>): Project {
    return new Project(this.model, new Map([...this.changed, ...texts]));
  }

  /** True for a file of an installed package. */
  isInstalled(file: string | undefined): boolean {
    return this.model.packages.modules.has(file ?? '');
  }

  /** True for source that the project's author wrote. */
  isEditable(file: string): boolean {
    const text = this.texts.get(file);
    return text !== undefined && !isBundlerOutput(text) && !this.parsed.get(file)?.fault;
  }

  positionsIn(file: string): Positions {
    const positions = this.positions.get(file) ?? new Positions(this.texts.get(file) ?? '');
    this.positions.set(file, positions);
    return positions;
  }

  offsetOf({ file, line, column }: Place): number {
    return this.positionsIn(file).offsetOf(line, column);
  }

  /** Where an import leads. A name that was put together from constants is looked up as a path. */
  resolve(specifier: string, importer: string): Resolution {
    const known = this.importOf(specifier, importer);
    if (known?.file && this.leftOut.includes(known.file)) return { problem: 'did not fit' };
    if (known || !isRelative(specifier)) return known ?? {};
    return { file: this.fileAt(posix.join(importer, '..', specifier)) };
  }

  importOf(specifier: string, importer: string): Import | undefined {
    const { modules, possible, packages } = this.model;
    const { imports = [] } =
      modules.get(importer) ?? possible.get(importer) ?? packages.modules.get(importer) ?? {};
    return imports.find((each) => each.specifier === specifier && !each.isComputed);
  }

  fileAt(path: string): string | undefined {
    return spellingsOf(path).find((file) => this.texts.has(file));
  }

  parse(path: string): ParsedFile {
    const parsed = this.isInstalled(path) ? this.parsedPackages : this.parsed;
    let file = parsed.get(path);
    if (!file) parsed.set(path, (file = parseFile(path, this.textAt(path))));
    return file;
  }

  textAt(file: string): string {
    return this.texts.get(file) ?? (this.isInstalled(file) ? this.model.text(file) : '');
  }

  textOf(node: Node): string {
    return this.textAt(node.loc?.filename ?? '').slice(node.start ?? 0, node.end ?? 0);
  }

  /** A line with its secrets masked. Masking is slow, so a long file is done in overlapping stretches. */
  lineAt({ file, line }: Pick<Place, 'file' | 'line'>): string {
    const stretch = Math.floor(line / STRETCH_LINES);
    const key = `${stretch} ${file}`;
    const first = Math.max(1, stretch * STRETCH_LINES - SECRET_LINES);
    let lines = this.lines.get(key);
    if (!lines) {
      const last = (stretch + 1) * STRETCH_LINES + SECRET_LINES;
      const around = (this.texts.get(file) ?? '').split(LINE_BREAK, last).slice(first - 1);
      lines = maskSecrets(around.join('\n')).split('\n');
      this.lines.set(key, lines);
    }
    return lines[line - first] ?? '';
  }

  private load(file: string): void {
    this.texts.set(file, this.changed.get(file) ?? this.model.text(file).replace(/\r\n?/g, '\n'));
  }
}
