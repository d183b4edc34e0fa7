import { isUtf8 } from 'node:buffer';
import { leavesFolder, Workspace } from '../../../core/index.js';
import { bySeverityAndPlace, type Finding } from '../../hotpocket/index.js';
import { withinStack, type Checker } from '../judge.js';
import { openInput } from '../project/open.js';
import type { Project } from '../project/project.js';
import type { Draft } from '../report/draft.js';
import { findingsOf } from '../report/findings.js';
import type { Rule } from '../rule.js';
import { MAX_FINDINGS, type FixInput, type FixOutput } from '../schemas.js';
import { inSavedText, splice } from './apply.js';
import { compatible } from './combine.js';
import { edited, editsOf } from './prove.js';
import { checkersOf, judgeAndRepair } from './repair.js';

// Edits that touch one another, and those past the first hundred, wait for the next pass.
const MAX_PASSES = 30;
const UNWRITABLE =
  " An edit is ready, but its file lies outside the project's folder, or is not saved as UTF-8.";

export type Fixes = Pick<
  FixOutput,
  'files' | 'fixed' | 'suggested' | 'remaining' | 'entry' | 'unread'
>;

export interface FixOptions {
  rules: readonly Rule[];
  apiRules: readonly Rule[];
  workspace?: Workspace;
}

/** A file's text with its BOM and line endings. Undefined if it could not be written back as it is. */
function savedText({ model }: Project, file: string): string | undefined {
  const bytes = model.folder.read(file);
  if (!bytes || !isUtf8(bytes) || (model.folder.location && leavesFolder(file))) return undefined;
  const text = bytes.toString();
  return text.replace(/^\uFEFF/, '') === model.text(file) ? text : model.text(file);
}

function seriousFindings(project: Project, drafts: readonly Draft[]): Finding[] {
  const serious = drafts.filter(({ severity }) => severity !== 'low').sort(bySeverityAndPlace);
  // Both checkers report a file that does not parse.
  const once = serious.filter(
    (draft) =>
      draft.rule !== 'parse-error' ||
      serious.find(({ rule, file }) => rule === draft.rule && file === draft.file) === draft,
  );
  return findingsOf(project, once).slice(0, MAX_FINDINGS);
}

function applyRepairs(
  start: Project,
  checkers: readonly Checker[],
  unsafe: boolean,
): Omit<Fixes, 'entry' | 'unread'> {
  const files = new Map<string, string>();
  const fixed: Finding[] = [];
  for (let pass = 0, project = start; ; pass++) {
    const drafts = judgeAndRepair(project, checkers);
    for (const draft of drafts) {
      if (editsOf(draft).every(({ file }) => savedText(start, file) !== undefined)) continue;
      Object.assign(draft, { repair: undefined, fix: draft.fix + UNWRITABLE });
    }
    const wanted = drafts.filter(({ repair }) => repair && (unsafe || !repair.caveat));
    if (wanted.length === 0 || pass === MAX_PASSES) {
      const remaining = seriousFindings(project, drafts);
      const suggested = remaining.filter(({ suggestedEdits }) => suggestedEdits);
      return {
        files: Object.fromEntries(files),
        fixed,
        suggested,
        remaining,
      };
    }

    const { taken, edits } = compatible(wanted, editsOf);
    for (const file of new Set(edits.map((edit) => edit.file))) {
      const text = files.get(file) ?? savedText(start, file) ?? '';
      const own = edits
        .filter((edit) => edit.file === file)
        .map((edit) => project.positionsIn(file).editOf(edit));
      files.set(file, splice(text, inSavedText(text, own)));
    }
    // The files hold the edits, and the way to the sink is gone.
    const done = findingsOf(
      project,
      taken.map((draft) => ({ ...draft, reaches: undefined })),
    );
    fixed.push(
      ...done.map((finding) => ({
        ...finding,
        trace: undefined,
        edits: undefined,
        suggestedEdits: undefined,
      })),
    );
    project = edited(project, edits);
  }
}

/** Applies every proven repair, and checks again, until none is left. It writes nothing. */
export async function fix(
  { unsafe = false, ...input }: FixInput,
  { rules, apiRules, workspace = new Workspace() }: FixOptions,
): Promise<Fixes> {
  const project = await openInput(input, workspace, rules);
  const { entry, unread, usesLibrary } = project.model;
  const checkers = checkersOf({ rules, apiRules: usesLibrary ? apiRules : [] });
  return {
    ...withinStack(() => applyRepairs(project, checkers, unsafe)),
    entry,
    ...(unread.length > 0 && { unread: unread.map(({ text }) => text) }),
  };
}
