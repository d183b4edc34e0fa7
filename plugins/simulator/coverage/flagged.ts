import type { Finding } from '../../hotpocket/index.js';
import type { Engine } from '../cluster/engine.js';
import type { Problem } from '../report.js';
import type { Coverage } from './coverage.js';
import type { Point } from './instrument.js';

/** Gives what the checker finds in the contract whose entry this is, if it can be checked. */
export type Checker = (entry: string) => Promise<readonly Finding[] | undefined>;

interface Place {
  file: string;
  line: number;
  column?: number;
}

const MAX_LISTED = 20;
const LINE_END = /\r\n?|\n/;

/** Compiling keeps lines but moves columns, so the word there is found again by its count. */
function movedColumn(before: string, after: string, column: number): number | undefined {
  const [word] = /^[\w$]+/.exec(before.slice(column)) ?? [];
  if (before === after || !word) return before === after ? column : undefined;
  const count = before.slice(0, column).split(word).length;
  const parts = after.split(word);
  return parts.length > count ? parts.slice(0, count).join(word).length : undefined;
}

const holds = ({ start, end }: Point, line: number, column: number): boolean =>
  (start.line < line || (start.line === line && start.column <= column)) &&
  (end.line > line || (end.line === line && end.column > column));

function isReached(
  { file, line, column }: Place,
  { code, project }: Engine,
  coverage: Coverage,
): boolean {
  const script = [...project.files.keys()].find((name) => project.pathOf(name) === file) ?? '';
  const points = [...code.points.entries()].filter(([, point]) => point.script === script);
  const [written = '', compiled = ''] = [
    project.model.folder.read(file)?.toString() ?? '',
    code.sourceOf(script),
  ].map((text) => text.split(LINE_END)[line - 1]);
  const at = column === undefined ? undefined : movedColumn(written, compiled, column - 1);
  const onLine = at === undefined ? points.filter(([, { start }]) => start.line === line) : [];
  if (onLine.length > 0) return onLine.some(([id]) => coverage.hasRun(id));
  // Inner points come after those around them.
  const [id] =
    points.findLast(([, point]) => holds(point, line, at ?? compiled.search(/\S/))) ?? [];
  return id === undefined || coverage.hasRun(id);
}

/** The checker's high findings that a run cannot have tested, since part of their way never ran. */
export function findUnreached(
  findings: readonly Finding[],
  engine: Engine,
  coverage: Coverage,
): Omit<Problem, 'round'>[] {
  return findings
    .filter(({ severity, line }) => severity === 'high' && line > 0)
    .flatMap((finding) => {
      const way = [finding, ...(finding.alsoAt ?? []), ...(finding.trace?.slice(-1) ?? [])];
      const { file, line } = way.find((place) => !isReached(place, engine, coverage)) ?? {};
      const message = `check_determinism flags ${finding.rule} as high, and this code never ran. Fix it, or send inputs that reach it.`;
      return file === undefined ? [] : { kind: 'unreached' as const, message, file, line };
    })
    .slice(0, MAX_LISTED);
}
