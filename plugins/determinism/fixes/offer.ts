import type { Analysis } from '../flow/analyse.js';
import type { MendContext } from '../mend.js';
import type { Project } from '../project/project.js';
import type { Draft } from '../report/draft.js';
import type { Rule } from '../rule.js';
import { MAX_FINDINGS } from '../schemas.js';
import { blaming, nodesOf, queriesOn } from '../visitors.js';
import { distinct, overlap } from './combine.js';
import { ContextAccess } from './context-access.js';
import { insertAfter, insertBefore, replace } from './edits.js';

const UNSEEN = 'The value goes into code that the check cannot read, where it may be harmless.';

function contextFor(project: Project, analysis: Analysis): MendContext {
  const context: MendContext = {
    ...queriesOn(project, analysis),
    nodes: nodesOf(project),
    sourceOf: (file) => project.texts.get(file) ?? '',
    replace,
    insertBefore,
    insertAfter,
    contextAt: (node, options) => access.at(node, options),
  };
  const access = new ContextAccess(context, analysis.facts);
  return context;
}

/** Asks each finding's rule for edits. They are not yet proven. */
export function offerRepairs(
  project: Project,
  drafts: readonly Draft[],
  { rules, analysis }: { rules: readonly Rule[]; analysis: Analysis },
): void {
  const context = contextFor(project, analysis);
  const serious = drafts.filter(({ site }) => site);
  // A report shows no more than this, and a fix takes the rest in its next pass.
  const offered = { sure: 0, suggested: 0 };
  for (const draft of serious) {
    const { site, file } = draft;
    const rule = rules.find(({ id }) => id === draft.rule);
    if (!site || !rule?.mend || offered.sure >= MAX_FINDINGS) continue;
    const alongside = serious
      .filter((other) => other !== draft && site.node && other.site?.node === site.node)
      .map((other) => other.rule);
    const mend = blaming(rule, () =>
      rule.mend?.({ ...site, file, offset: project.offsetOf(draft), alongside }, context),
    );
    if (mend && 'advice' in mend) draft.fix = mend.advice;
    if (!mend || 'advice' in mend) continue;

    const edits = distinct(mend.edits);
    const isUsable = edits.every(
      (edit) =>
        project.isEditable(edit.file) &&
        edit.start <= edit.end &&
        edit.end <= context.sourceOf(edit.file).length,
    );
    if (edits.length === 0 || !isUsable || overlap(edits)) continue;
    const caveat = mend.caveat ?? (site.isUnseen ? UNSEEN : undefined);
    if (++offered[caveat ? 'suggested' : 'sure'] <= MAX_FINDINGS)
      draft.repair = { ...mend, edits, caveat };
  }
}
