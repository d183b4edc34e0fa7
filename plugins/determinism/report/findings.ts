import { clip } from '../../../core/index.js';
import type { Finding } from '../../hotpocket/index.js';
import { compatible } from '../fixes/combine.js';
import type { Project } from '../project/project.js';
import type { Draft } from './draft.js';
import { groupByCause, type Group } from './groups.js';

const SNIPPET_LENGTH = 120;
const MAX_PLACES = 50;

/** The edits of all the group's places, if they are of the kind that its first has. */
function repairOf(project: Project, group: Group): Partial<Finding> {
  const [{ repair, fix }] = group;
  if (!repair) return {};
  const alike = group.flatMap((draft) =>
    draft.repair && draft.repair.caveat === repair.caveat ? draft.repair : [],
  );
  const edits = compatible(alike, (each) => each.edits).edits.map((edit) =>
    project.positionsIn(edit.file).editOf(edit),
  );
  return repair.caveat
    ? {
        fix: `${fix} Suggested edit: ${repair.title}. ${repair.caveat}`,
        editTitle: repair.title,
        suggestedEdits: edits,
      }
    : { editTitle: repair.title, edits };
}

function findingOf(project: Project, group: Group): Finding {
  const [first, ...others] = group;
  const { file, line, column, endLine, endColumn, rule, severity, why, fix, trace } = first;
  const sinks = group.flatMap((draft) => [
    ...(draft.reaches && draft !== first ? draft.trace.slice(-1) : []),
    ...(draft.reaches ?? []),
  ]);
  const reaches = sinks.filter(
    (sink) =>
      [...trace.slice(-1), ...sinks].find(
        (each) => each.file === sink.file && each.line === sink.line,
      ) === sink,
  );
  const alsoAt = others
    .slice(0, MAX_PLACES)
    .map((draft) => ({ file: draft.file, line: draft.line, note: draft.trace[0]?.note ?? '' }));
  return {
    ...{ file, line, column, ...(endLine && { endLine, endColumn }) },
    snippet: clip(line === 0 ? '(whole source)' : project.lineAt(first).trim(), SNIPPET_LENGTH),
    ...{ rule, severity, fix, trace },
    why: others.length > 0 ? `${why} The same cause is at ${others.length} more place(s).` : why,
    ...(reaches.length > 0 && { reaches: reaches.slice(0, MAX_PLACES) }),
    ...(alsoAt.length > 0 && { alsoAt }),
    ...repairOf(project, group),
  };
}

/** One finding for each cause, in the order of the drafts. */
export function findingsOf(project: Project, drafts: readonly Draft[]): Finding[] {
  return groupByCause(drafts).map((group) => findingOf(project, group));
}
