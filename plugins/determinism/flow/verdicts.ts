import { placeOf } from '../project/project.js';
import { draftAt, endOf, type Draft } from '../report/draft.js';
import type { Severity, TraceStep } from '../../hotpocket/index.js';
import { Fate, type Origin } from './domain/taint.js';

const MAX_TRACE_STEPS = 16;
const BY_GRAVITY: readonly Severity[] = ['low', 'medium', 'high'];

interface Setting {
  /** Whether code that uses a file's values may be missing: in a fragment, or past a syntax error. */
  isPartial(file: string): boolean;
  isStrict: boolean;
}

function isWorse(a: Severity, b: Severity): boolean {
  return BY_GRAVITY.indexOf(a) > BY_GRAVITY.indexOf(b);
}

function traceOf({ ending }: Origin): TraceStep[] {
  const steps: TraceStep[] = [];
  for (let step = ending; step; step = step.previous) {
    const { file, line } = placeOf(step.node);
    const next = steps.at(-1);
    if (next?.line !== line || next.file !== file) steps.push({ file, line, note: step.note });
  }
  steps.reverse();
  const half = MAX_TRACE_STEPS / 2;
  const omitted = steps.splice(half, Math.max(0, steps.length - MAX_TRACE_STEPS)).length;
  const resumed = steps[half];
  if (resumed && omitted > 0) resumed.note += ` (after ${omitted} more steps)`;
  return steps;
}

function judge(origin: Origin, setting: Setting): { severity: Severity; outcome: string } {
  const { fate, ending, source, rule } = origin;
  const isFragment = setting.isPartial(origin.place.file);
  const full = source.severity ?? rule.severity;
  const { file = '', line = 0 } = ending ? placeOf(ending.node) : {};
  const went = `It ${ending?.note} at ${file}:${line}.`;

  if (source.strict) return { severity: 'low', outcome: '' };
  if (fate === Fate.Diverges) return { severity: full, outcome: went };
  if (fate === Fate.Escaped) {
    return { severity: isFragment || full === 'low' ? full : 'medium', outcome: went };
  }
  if (fate === Fate.Unused && isFragment) {
    return { severity: full, outcome: 'The code is not whole, so where it goes is not known.' };
  }
  const outcome = ending
    ? `Here it is harmless: it ${ending.note} at ${file}:${line}, and reaches no state or output.`
    : 'Here it is harmless: no consensus round lets it reach state or output.';
  return { severity: 'low', outcome };
}

function draftOf(origin: Origin, setting: Setting): Draft {
  const { rule, source, name, place, node, fate } = origin;
  const { severity: byFlow, outcome } = judge(origin, setting);
  const floor = (setting.isStrict && rule.strictSeverity) || 'low';
  const fill = (text: string): string => text.replaceAll('{{source}}', () => name);
  const details = {
    rule: rule.id,
    severity: isWorse(floor, byFlow) ? floor : byFlow,
    why: `${fill(source.why ?? rule.why)} ${outcome}`.trim(),
    fix: fill(source.fix ?? rule.fix),
  };
  const draft = draftAt(place, details, `source: ${name}`);
  draft.trace.push(...traceOf(origin));
  Object.assign(draft, endOf(name.startsWith('SQL') ? undefined : node));
  draft.reaches = (origin.others ?? (fate === Fate.Diverges ? [] : undefined))?.map(
    ({ node: sink, note }) => ({ file: placeOf(sink).file, line: placeOf(sink).line, note }),
  );
  draft.isHarmless =
    details.severity === 'low' &&
    fate <= Fate.Harmless &&
    !source.strict &&
    !setting.isPartial(place.file);
  draft.cause = draft.isHarmless ? name : origin.cause;
  if (byFlow !== 'low' && !origin.isInPackage)
    draft.site = { node, name, isUnseen: byFlow === 'medium' };
  return draft;
}

/** One finding for each source, as grave as its fate. */
export function draftsOf(origins: readonly Origin[], setting: Setting): Draft[] {
  const keyOf = ({ place, rule }: Origin): string =>
    `${place.line}:${place.column} ${rule.id} ${place.file}`;
  const isFollowed = ({ sql, source }: Origin): boolean => !sql && !source.strict;
  const followed = new Set(origins.filter(isFollowed).map(keyOf));
  // A pattern, or SQL that was never run, adds nothing to a source at the same place.
  const isListed = (origin: Origin): boolean =>
    isFollowed(origin) || (origin.sql?.isInStatement !== false && !followed.has(keyOf(origin)));
  const isOfInterest = ({ rule, fate, place, isInPackage }: Origin): boolean =>
    (rule.listsHarmless !== false && !isInPackage) ||
    fate > Fate.Harmless ||
    (fate === Fate.Unused && setting.isPartial(place.file));
  return origins
    .filter((origin) => isListed(origin) && isOfInterest(origin))
    .map((origin) => draftOf(origin, setting));
}
