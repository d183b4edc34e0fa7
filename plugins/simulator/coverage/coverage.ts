import type { CoverageReport } from '../report.js';
import type { Outcome } from '../runtime/job.js';
import type { Instrumented, Point } from './instrument.js';

interface Probed {
  /** Pairs of a counter and its count. */
  hits: number[];
  events: unknown[];
}

interface Line {
  count: number;
  endLine: number;
}

/** What assets/node/probe.js reported. A node that was killed reported nothing. */
export const probedBy = (outcome: Outcome | undefined): Probed =>
  (outcome?.probed[0] as Probed | undefined) ?? { hits: [], events: [] };

export const pointsRunBy = (outcome: Outcome): number[] =>
  probedBy(outcome).hits.filter((_, index) => index % 2 === 0);

/** Which of the project's own code has run. A line counts if a statement starts on it. */
export class Coverage {
  private readonly counts: Float64Array;

  constructor(private readonly code: Instrumented) {
    this.counts = new Float64Array(code.points.length);
  }

  add(outcome: Outcome): void {
    const { hits } = probedBy(outcome);
    for (let index = 0; index < hits.length; index += 2)
      (this.counts[hits[index] as number] as number) += hits[index + 1] as number;
  }

  hasRun(point: number): boolean {
    return (this.counts[point] ?? 0) > 0;
  }

  /** The share of statements that have not run, and that are not among `others` either. */
  unreachedShare(others: ReadonlySet<number>): number {
    const statements = this.statements();
    const unreached = statements.filter(([id]) => !this.hasRun(id) && !others.has(id));
    return unreached.length < 2 ? 0 : unreached.length / statements.length;
  }

  report(): CoverageReport {
    const report: CoverageReport = { covered: 0, total: 0, uncovered: [] };
    for (const [file, lines] of this.lines()) {
      let open: CoverageReport['uncovered'][number] | undefined;
      for (const [line, { count, endLine }] of lines) {
        report.total++;
        if (count > 0) {
          report.covered++;
          if (open) open.endLine = Math.min(open.endLine, line - 1);
          open = undefined;
        } else if (open) open.endLine = Math.max(open.endLine, endLine);
        else report.uncovered.push((open = { file, line, endLine }));
      }
    }
    return report;
  }

  lcov(): string {
    const records = [...this.lines()].map(([file, lines]) => [
      `SF:${file}`,
      ...lines.map(([line, { count }]) => `DA:${line},${count}`),
      `LF:${lines.length}`,
      `LH:${lines.filter(([, { count }]) => count > 0).length}`,
      'end_of_record\n',
    ]);
    return records.flat().join('\n');
  }

  private statements(): [number, Point][] {
    return [...this.code.points.entries()].filter(
      ([, point]) => !point.isBranch && !point.isRuntime,
    );
  }

  /** By file and line, in order. */
  private lines(): [file: string, lines: [number, Line][]][] {
    const files = new Map<string, Map<number, Line>>();
    for (const [id, { file, line, endLine }] of this.statements()) {
      const lines = files.get(file) ?? new Map<number, Line>();
      const known = lines.get(line) ?? { count: 0, endLine };
      const count = Math.max(known.count, this.counts[id] ?? 0);
      files.set(file, lines.set(line, { count, endLine: Math.max(known.endLine, endLine) }));
    }
    return [...files]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([file, lines]) => [file, [...lines].sort(([a], [b]) => a - b)]);
  }
}
