import type { BriefContext } from '../../../core/index.js';
import { briefFindings, MEND_UNREAD, type Finding } from '../../hotpocket/index.js';
import type { CheckOutput, FixOutput } from '../schemas.js';

const CHECKED_FILES = 5;
const FIXED = 5;

const toRunIt = ({ hasTool }: BriefContext): string =>
  hasTool('simulate_cluster')
    ? 'Call simulate_cluster.'
    : 'Run `evernode-mcp simulate` on the folder, in a shell.';

function afterCheck({ findings, unread }: CheckOutput, whenClean: string): string {
  if (unread) return MEND_UNREAD;
  if (findings.every(({ severity }) => severity === 'low')) return whenClean;
  return 'Mend each high and medium finding, by fix_contract or as its `fix` says, and check again.';
}

/** `nextTool` is the check that is still to be made when this one is clean. */
export const briefCheck =
  (nextTool?: string) =>
  (output: CheckOutput, context: BriefContext): CheckOutput & { next: string } => {
    const { summary, findings, checkedFiles, ...rest } = output;
    return {
      summary,
      next: afterCheck(output, nextTool ? `Call ${nextTool}.` : toRunIt(context)),
      findings: briefFindings(findings, context.cut),
      ...rest,
      checkedFiles: context.cut.first('checkedFiles', checkedFiles, CHECKED_FILES),
    };
  };

function afterFix(output: FixOutput, context: BriefContext): string {
  if (output.unread) return MEND_UNREAD;
  if (context.input.dryRun && output.fixed.length > 0)
    return 'Nothing was written. Call this without dryRun to write it.';
  if (output.suggested.length > 0)
    return 'Read the `fix` of each suggested finding. If all suit, call this again with unsafe.';
  if (output.remaining.length > 0) return 'Mend what remains as its `fix` says, and check again.';
  return toRunIt(context);
}

const placeOf = ({ file, line, rule, severity }: Finding): object => ({
  file,
  line,
  rule,
  severity,
});

export function briefFix(given: object, context: BriefContext): object {
  const output = given as FixOutput;
  const { summary, verified, remaining, suggested, fixed, ...rest } = output;
  return {
    summary,
    verified,
    next: afterFix(output, context),
    remaining: briefFindings(remaining, context.cut, 'remaining'),
    suggested: briefFindings(suggested, context.cut, 'suggested'),
    fixed: context.cut.first('fixed', fixed, FIXED).map(placeOf),
    ...rest,
  };
}
