import type { VNode } from 'preact';
import { labelFor, revealHidden } from '../../../web/format/text.js';
import { Badge } from '../../../web/ui/badge.js';
import { Notes } from '../../../web/ui/notes.js';
import { CoverageView, type Coverage } from './coverage.js';
import { Diff } from '../../../web/ui/diff.js';
import { Excerpt } from '../../../web/ui/excerpt.js';
import { placeName, type Place } from './findings.js';
import type { Result } from './result.js';
import { RoundGrid, toneOf, type Round } from './round-grid.js';
import { sourceLines, type LinesOf } from './source-lines.js';

interface Divergence {
  round: number;
  diff: string;
  causes: (Place & { source: string; confirmed: boolean; hint: string })[];
}

export interface Report {
  verdict: string;
  summary: string;
  threshold: number;
  seed: number;
  rounds: Round[];
  divergence?: Divergence;
  violation?: { invariant: string; message: string; round: number };
  coverage: Coverage;
  problems: (Place & { round: number; message: string })[];
}

function DivergenceView({
  divergence,
  linesOf,
}: {
  divergence: Divergence;
  linesOf: LinesOf;
}): VNode {
  const { round, diff, causes } = divergence;
  return (
    <>
      <h3>What differed in round {round}</h3>
      <Diff text={diff} />
      {causes.map((cause) => (
        <>
          <p class="row">
            <Badge tone={cause.confirmed ? 'bad' : 'warn'}>
              {cause.confirmed ? 'cause' : 'suspect'}
            </Badge>
            <strong class="grow">{labelFor(cause.source)}</strong>
            <code class="note">{placeName(cause)}</code>
          </p>
          <Excerpt lines={linesOf(cause.file)} line={cause.line ?? 0} context={2} />
          <p class="callout good">
            <b>Fix</b> {cause.hint}
          </p>
        </>
      ))}
    </>
  );
}

export function Verdict({ verdict, summary }: Pick<Report, 'verdict' | 'summary'>): VNode {
  return (
    <p>
      <Badge tone={toneOf(verdict)}>{verdict}</Badge> {revealHidden(summary)}
    </p>
  );
}

export function Faults({
  report,
  linesOf,
}: {
  report: Omit<Report, 'rounds'>;
  linesOf: LinesOf;
}): VNode {
  const { divergence, violation, problems } = report;
  return (
    <>
      {violation && (
        <p class="callout bad">
          Round {violation.round} broke <code>{revealHidden(violation.invariant)}</code>:{' '}
          {revealHidden(violation.message)}
        </p>
      )}
      {divergence && <DivergenceView divergence={divergence} linesOf={linesOf} />}
      {problems.map((problem) => (
        <>
          <Notes
            notes={[
              `${problem.round > 0 ? `Round ${problem.round}: ` : ''}${problem.message} ${placeName(problem)}`,
            ]}
            isWarning
          />
          <Excerpt lines={linesOf(problem.file)} line={problem.line ?? 0} context={1} />
        </>
      ))}
    </>
  );
}

export function Simulation({ output, args }: Result<Report>): VNode {
  const { threshold, seed, rounds, coverage } = output;
  const linesOf = sourceLines(args);
  return (
    <>
      <Verdict {...output} />
      {rounds.length > 0 && <RoundGrid rounds={rounds} />}
      <p class="note">
        Nodes with the same letter agree. Threshold {threshold}%, seed {seed}.
      </p>
      <Faults report={output} linesOf={linesOf} />
      <CoverageView coverage={coverage} linesOf={linesOf} />
    </>
  );
}
