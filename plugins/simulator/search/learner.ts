import type { Agenda, Trial } from './agenda.js';
import { Aims } from './aims.js';
import { Flips } from './flips.js';
import { FollowUps } from './follow-ups.js';
import type { Knowledge, Lesson } from './lesson.js';
import { NEW, type Newness, type Novelty } from './novelty.js';
import { depthOf, type Event, type Observation } from './observation.js';
import { Shapes } from './shapes.js';
import type { Values } from './values.js';

const DECISIVE_EVENTS = 2;

const idOf = ({ site, a, b }: Event): string => `${site} ${a} ${Array.isArray(b) ? b.length : b}`;

/** The event before a throw. With none, the last few, and the last about the suspect. */
function findDecisive({ visit, events, suspect }: Observation, background: Set<Event>): Set<Event> {
  if (visit.hasEffect || visit.move.inputs.length !== 1) return new Set();
  const own = events.filter(
    (event) => !background.has(event) && (event.type !== 'touch' || event.isBeforeThrow),
  );
  const lastOfInput = own.findLastIndex(({ field }) => field);
  const thrown = own.find(({ isBeforeThrow }, index) => isBeforeThrow && index >= lastOfInput);
  if (thrown) return new Set([thrown]);
  const ofSuspect = own.filter(({ field }) => field && field === suspect?.field);
  return new Set([...own.slice(-DECISIVE_EVENTS), ...ofSuspect.slice(-1)]);
}

const hasComparedCommand = ({ events, selectors }: Observation): boolean =>
  events.some(
    ({ type, holds, field }) =>
      holds && type !== 'touch' && type !== 'match' && field && selectors.includes(field.path),
  );

/** Turns what a run showed into the trials that should get further. */
export class Learner {
  private readonly known: Knowledge = {
    runs: 0,
    depths: new Map(),
    hasAccepted: false,
    hasCommands: false,
    hasComparedCommands: false,
  };
  private readonly idleEvents = new Set<string>();
  private readonly followUps: FollowUps;
  private readonly shapes: Shapes;
  private readonly aims: Aims;

  constructor(
    agenda: Agenda,
    novelty: Novelty,
    private readonly values: Values,
  ) {
    this.followUps = new FollowUps(agenda, this.known, novelty.builtIns);
    this.shapes = new Shapes(this.followUps, this.known, values);
    this.aims = new Aims(this.followUps, novelty, values);
  }

  /** For a step of a walk that was refused, gives the step mended. */
  learn(seen: Observation, newness: Newness, nearer: Event[], trial?: Trial): Trial | undefined {
    const { followUps, shapes, aims } = this;
    const { visit, events } = seen;
    const lesson = this.study(seen, newness);
    const hasAdvanced = lesson.record !== undefined || (visit.hasEffect && newness < NEW.inDegree);
    if (trial) followUps.noteResult(trial, hasAdvanced || newness === NEW.anywhere);
    if (hasAdvanced) shapes.rememberPassed(seen);

    followUps.startGroup();
    if (trial?.goal) aims.pursue(trial.goal, lesson);
    const mended = trial?.repairs && !visit.hasEffect ? aims.repair(trial, lesson) : undefined;
    if (visit.move.readonly && newness === NEW.not) return mended;
    shapes.addFields(lesson);
    // The last events decided how the run ended.
    for (const event of events.toReversed()) aims.aimAt(event, lesson, nearer.includes(event));
    if (newness <= NEW.forItsKind || lesson.record) shapes.retype(lesson);
    return mended;
  }

  private study(seen: Observation, newness: Newness): Lesson {
    const { known, idleEvents } = this;
    const { visit, events, selectors } = seen;
    const isIdleStart =
      visit.depth <= 2 && !visit.move.inputs.length && !visit.parent?.move.inputs.length;
    if (isIdleStart) for (const event of events) idleEvents.add(idOf(event));
    known.runs++;
    known.hasAccepted ||= visit.hasEffect && visit.move.inputs.length > 0;
    known.hasCommands ||= selectors.length > 0;
    known.hasComparedCommands ||= hasComparedCommand(seen);
    const background = new Set(
      events.filter((event) => !event.field && idleEvents.has(idOf(event))),
    );
    return {
      ...{ seen, newness, background },
      record: this.isRecord(seen, newness) ? known.runs : undefined,
      decisive: findDecisive(seen, background),
      flips: new Flips(seen, this.values),
    };
  }

  private isRecord(seen: Observation, newness: Newness): boolean {
    const { depths } = this.known;
    const { visit, kind } = seen;
    if (visit.hasEffect || visit.move.inputs.length !== 1 || visit.move.readonly) return false;
    const [depth, best] = [depthOf(seen), depths.get(kind) ?? 0];
    depths.set(kind, Math.max(depth, best));
    return depth > best || newness === NEW.anywhere;
  }
}
