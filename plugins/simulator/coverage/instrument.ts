import path from 'node:path';
import { parse } from '@babel/parser';
import type { Node, Program } from '@babel/types';
import { isDependency, runtimePartOf } from '../../hotpocket/index.js';
import { Locator } from '../diagnosis/locator.js';
import type { Files, Project } from '../project/project.js';
import type { Frame } from '../runtime/job.js';
import { addCounters } from './counters.js';
import { applyInsertions, originalColumn, Rewrite, type Insertion } from './rewrite.js';
import { Watches } from './watches.js';

const SCRIPT = /(?<!\.d)\.[cm]?[jt]s$/;
const MAX_WORD_LENGTH = 100;

/** Parts of the runtime package whose comparisons say nothing about a contract's inputs. */
const PLUMBING =
  /^(storage\/|port\/|release\/|witness\/|xahau\/(?!commands)|(app|config|feeds|receipts|round|serve|session)\.js)/;

/** A piece of the project's source that has a counter. */
export interface Point {
  /** The file of the state that holds it, and where. */
  script: string;
  start: { line: number; column: number };
  end: { line: number; column: number };
  offset: number;
  /** In the source, which for a bundle with a map is another file. */
  file: string;
  line: number;
  endLine: number;
  /** One side of a condition. It guides a search, and is no line of its own. */
  isBranch: boolean;
  /** In the runtime package. It guides a search too, and is not the project's own. */
  isRuntime: boolean;
}

export interface Instrumented {
  files: Files;
  /** By the number of their counter. */
  points: Point[];
  /** What the scripts spell out. */
  literals: { strings: string[]; numbers: number[]; names: Set<string> };
  /** The points that follow a watched site in its function. Its outcome may decide if they run. */
  pointsAfter(site: number): number[];
  /** A script as it was before, and a place in it. */
  sourceOf(script: string): string;
  restore(frame: Frame): Frame;
}

interface Script {
  source: string;
  insertions: Insertion[];
  /** Where to declare the probe. An ES module's functions can run before its first line. */
  first?: Node;
  strings: Set<string>;
  numbers: Set<number>;
  names: Set<string>;
}

function parseScript(source: string): Program | undefined {
  try {
    const options = { allowReturnOutsideFunction: true, attachComment: false };
    return parse(source, { sourceType: 'unambiguous', ...options }).program;
  } catch {
    // It fails by itself if it is ever loaded, and at the right line.
    return undefined;
  }
}

function collectLiteral(node: Node, { strings, numbers, names }: Script): void {
  if (node.type === 'StringLiteral') strings.add(node.value);
  else if (node.type === 'TemplateElement') strings.add(node.value.cooked ?? '');
  else if (node.type === 'NumericLiteral') numbers.add(node.value);
  else if (node.type === 'Identifier') names.add(node.name);
}

class Instrumenter {
  readonly points: Point[] = [];
  private readonly sites: { script: string; from: number; to: number }[] = [];

  constructor(
    private readonly locator: Locator,
    private readonly isWatched: boolean,
    private readonly model: Project['model'],
  ) {}

  rewrite(name: string, source: string, isRuntime: boolean): Script | undefined {
    const program = parseScript(source);
    if (!program) return undefined;
    const isModule = program.sourceType === 'module';
    const probe = isModule ? '__probe()' : '__own';
    const script: Script = {
      source,
      insertions: [],
      first: isModule ? undefined : program.body[0],
      ...{ strings: new Set(), numbers: new Set(), names: new Set() },
    };
    const rewrite = new Rewrite();
    const here = { script: name, from: 0, to: 0 };
    const functionEnds = new Map<Node | undefined, number>();
    const nextSite = (): number => this.sites.push({ ...here }) - 1;
    const watches = new Watches(rewrite, probe, nextSite, !isRuntime);
    if (script.first) rewrite.wrap(script.first, 'var __own=__probe();');
    const count = (node: Node, isBranch: boolean): string | undefined => {
      const point = this.pointAt(name, node, isBranch);
      return point && `${probe}.hit(${this.points.push(point) - 1})`;
    };
    // A statement of a bundled package has no counter, and so nothing in it is watched.
    const foreign = new Set<Node | undefined>();
    rewrite.walk(program, (node, parent) => {
      addCounters(node, rewrite, count);
      const isStatement = /Statement$|Declaration$/.test(node.type);
      if (isStatement ? !this.pointAt(name, node, false) : foreign.has(parent)) foreign.add(node);
      const isFunction = 'params' in node && 'body' in node && node.body?.type === 'BlockStatement';
      here.from = node.start ?? 0;
      here.to = (isFunction ? node.end : functionEnds.get(parent)) ?? source.length;
      functionEnds.set(node, here.to);
      if (foreign.has(node)) return;
      collectLiteral(node, script);
      if (this.isWatched) watches.add(node, parent);
    });
    return { ...script, insertions: rewrite.finish() };
  }

  pointsAfter(site: number): number[] {
    const { script, from = 0, to = 0 } = this.sites[site] ?? {};
    return [...this.points.entries()]
      .filter(([, point]) => point.script === script && point.offset > from && point.offset < to)
      .sort(([, a], [, b]) => a.offset - b.offset)
      .map(([id]) => id);
  }

  private pointAt(
    script: string,
    { loc, start: offset }: Node,
    isBranch: boolean,
  ): Point | undefined {
    if (!loc) return undefined;
    const { start, end } = loc;
    const place = this.locator.locate([
      { file: script, line: start.line, column: start.column + 1 },
    ]);
    if (!place) return undefined;
    const { file, line } = place;
    const endLine = line === start.line ? end.line : line;
    const isRuntime = runtimePartOf(this.model, file) !== undefined;
    return { script, start, end, offset: offset ?? 0, file, line, endLine, isBranch, isRuntime };
  }
}

/**
 * Adds counters to the code that the entry imports, and for a search also watches. Packages stay as
 * they are, bundled or not. `files` are the project's, compiled.
 */
export function instrument(project: Project, files: Files, isWatched: boolean): Instrumented {
  const { modules, possible } = project.model;
  const instrumenter = new Instrumenter(new Locator(project), isWatched, project.model);
  const scripts = new Map<string, Script>();
  const rewritten = new Map(files);
  for (const [name, file] of files) {
    const isImported = modules.has(project.pathOf(name)) || possible.has(project.pathOf(name));
    const runtimePart = runtimePartOf(project.model, project.pathOf(name));
    if (PLUMBING.test(runtimePart ?? '')) continue;
    if (name !== project.entry && !(isImported && SCRIPT.test(name) && !isDependency(name)))
      continue;
    const script = instrumenter.rewrite(name, file.content.toString(), runtimePart !== undefined);
    if (!script) continue;
    scripts.set(name, script);
    const content = Buffer.from(applyInsertions(script.source, script.insertions));
    rewritten.set(name, { ...file, content });
  }

  const all = [...scripts.values()];
  const fileNames = [...scripts.keys()].map((name) => path.posix.parse(name).name);
  const strings = new Set([...all.flatMap((script) => [...script.strings]), ...fileNames]);
  return {
    files: rewritten,
    points: instrumenter.points,
    literals: {
      strings: [...strings].filter((text) => text && text.length <= MAX_WORD_LENGTH),
      numbers: [...new Set(all.flatMap((script) => [...script.numbers]))],
      names: new Set(all.flatMap((script) => [...script.names])),
    },
    pointsAfter: (site) => instrumenter.pointsAfter(site),
    sourceOf: (script) => scripts.get(script)?.source ?? '',
    restore: ({ file, line, column }) => ({
      file,
      line,
      column: originalColumn(scripts.get(file)?.insertions ?? [], line, column),
    }),
  };
}
