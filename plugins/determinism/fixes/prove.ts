import type { TextEdit } from '../mend.js';
import type { Project } from '../project/project.js';
import type { Draft } from '../report/draft.js';
import { moved, splice } from './apply.js';
import { compatible } from './combine.js';

// Each trial is a whole check, so a large project gets fewer.
const [MIN_TRIALS, MAX_TRIALS] = [4, 40];
const TRIAL_CHARACTERS = 4_000_000;

export const editsOf = ({ repair }: Draft): readonly TextEdit[] => repair?.edits ?? [];

export function edited(project: Project, edits: readonly TextEdit[]): Project {
  const files = new Set(edits.map(({ file }) => file));
  const textOf = (file: string): string =>
    splice(
      project.texts.get(file) ?? '',
      edits.filter((edit) => edit.file === file),
    );
  return project.withTexts(new Map([...files].map((file) => [file, textOf(file)])));
}

/** Applies the repairs and checks again. Withdraws each that leaves its finding, or adds another. */
export function proveRepairs(
  project: Project,
  drafts: readonly Draft[],
  judge: (changed: Project) => readonly Draft[],
): void {
  const before = drafts.filter(({ severity }) => severity !== 'low');
  const proven = new Set<Draft>();
  const size = [...project.texts.values()].reduce((sum, text) => sum + text.length, 0);
  let trialsLeft = Math.max(MIN_TRIALS, Math.min(MAX_TRIALS, TRIAL_CHARACTERS / size));

  function tryTogether(batch: readonly Draft[]): void {
    if (batch.length === 0 || trialsLeft-- <= 0) return;
    const { taken, edits } = compatible(batch, editsOf);
    const changed = edited(project, edits);
    const after = judge(changed).filter(({ severity }) => severity !== 'low');
    const places = new Map(
      before.map((old) => [old, moved(edits, old.file, project.offsetOf(old))]),
    );
    const continues = (old: Draft, now: Draft): boolean => {
      if (old.rule !== now.rule || old.file !== now.file) return false;
      if (old.line === 0) return true;
      const [first = 0, last = 0] = places.get(old) ?? [];
      return first <= changed.offsetOf(now) && changed.offsetOf(now) <= last;
    };

    if (after.every((now) => before.some((old) => continues(old, now)))) {
      for (const old of taken) {
        if (!after.some((now) => continues(old, now) && now.site?.name === old.site?.name))
          proven.add(old);
      }
    } else if (taken.length > 1) {
      tryTogether(taken.slice(0, taken.length >> 1));
      tryTogether(taken.slice(taken.length >> 1));
    }
    tryTogether(batch.filter((draft) => !taken.includes(draft)));
  }

  // A suggestion may be left out, so no other repair may count on it.
  tryTogether(drafts.filter(({ repair }) => repair && !repair.caveat));
  tryTogether(drafts.filter(({ repair }) => repair?.caveat));
  for (const draft of drafts) if (!proven.has(draft)) draft.repair = undefined;
}
