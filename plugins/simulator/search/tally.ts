import { Evidence, isThrow } from '../cluster/evidence.js';
import type { Engine } from '../cluster/engine.js';
import { ProblemList } from '../cluster/problems.js';
import { Coverage, pointsRunBy } from '../coverage/coverage.js';
import type { Problem } from '../report.js';
import type { Observation } from './observation.js';
import type { Run } from './player.js';
import { movesOf, type Move, type Visit } from './visit.js';

const MAX_THROWS = 20;
const MAX_COMMANDS = 60;
const MAX_TOUR_LEDGERS = 4;

const commandOf = ({ selectors, fields, kind }: Observation): string =>
  selectors
    .map((path, at) => fields.find((field) => field.path === path)?.value ?? kind.split(' ')[at])
    .join(' ');

/** What a search has run, for its report. */
export class Tally {
  ledgers = 0;
  readonly coverage: Coverage;
  readonly evidence: Evidence;
  private readonly kinds = new Map<string, string>();
  private readonly thrown = new Map<string, { problem: Problem; size: number }>();
  private best?: { visit: Visit; score: number };

  constructor(private readonly engine: Engine) {
    this.coverage = new Coverage(engine.code);
    this.evidence = new Evidence(engine, this.coverage);
  }

  /** One for each line, with the shortest way to it that was seen. */
  get throws(): Problem[] {
    return [...this.thrown.values()].map(({ problem }) => problem);
  }

  get commands(): string[] {
    return [...this.kinds.values()].slice(0, MAX_COMMANDS).sort();
  }

  /** A short sequence that does real work, to show on processes when nothing was found. */
  get tour(): Move[] {
    return this.best ? movesOf(this.best.visit) : [{ inputs: [] }];
  }

  add(run: Run, seen?: Observation): void {
    const { visit, outcomes, hasStopped } = run;
    const [first] = outcomes;
    if (!first) return;
    const isNew = pointsRunBy(first).some((point) => !this.coverage.hasRun(point));
    for (const outcome of outcomes) this.coverage.add(outcome);
    this.noteThrows(run);
    if (visit.move.readonly) return;
    this.ledgers++;
    if (!seen || hasStopped) return;

    const isCommand = seen.selectors.length > 0 && visit.move.inputs.length === 1;
    if (isCommand) this.kinds.set(seen.kind, this.kinds.get(seen.kind) ?? commandOf(seen));
    const hasField = seen.fields.length > 1 && seen.suspect !== undefined;
    this.evidence.addKnown(first, isCommand || (isNew && visit.hasEffect && hasField));
    if (!isNew || visit.depth > MAX_TOUR_LEDGERS || first.faults.length > 0) return;
    const score =
      (Number(visit.hasEffect) * 10 + visit.move.inputs.length + visit.depth) * 1e4 +
      seen.hits.length;
    if (score > (this.best?.score ?? 0)) this.best = { visit, score };
  }

  private noteThrows({ visit, outcomes: [outcome] }: Run): void {
    const faults = outcome?.faults.filter(isThrow) ?? [];
    if (!outcome || faults.length === 0) return;
    const problems = new ProblemList(this.engine.locator);
    problems.addFaults({ ...outcome, faults }, visit.depth);
    const size = visit.move.inputs.length * 100 + visit.depth;
    for (const problem of problems.all) {
      const id = problem.file === undefined ? problem.message : `${problem.file}:${problem.line}`;
      const known = this.thrown.get(id);
      if (known ? size < known.size : this.thrown.size < MAX_THROWS)
        this.thrown.set(id, { problem, size });
    }
  }
}
