import { MAX_FINDINGS, type Finding, type Severity } from '../schemas.js';

export interface Coverage {
  checkedFiles: readonly string[];
  /** Code files that the entry does not reach. */
  skippedFiles: readonly string[];
  /** Local imports that name no file of the project. */
  missingModules: readonly string[];
  isFragment: boolean;
  /** True if calls were merged to stay within the budget. */
  isApproximate: boolean;
  suppressed: number;
}

function listOf(names: readonly string[]): string {
  const more = names.length > 5 ? ` and ${names.length - 5} more` : '';
  return names.slice(0, 5).join(', ') + more;
}

function headline(findings: readonly Pick<Finding, 'severity'>[], subject: string): string {
  if (findings.length === 0) return `No ${subject} issues found in the code that was checked.`;
  const count = (level: Severity): string =>
    `${findings.filter(({ severity }) => severity === level).length} ${level}`;
  const counts = `${count('high')}, ${count('medium')}, ${count('low')}`;
  return `${findings.length} potential ${subject} issue(s): ${counts}.`;
}

export function summarise(
  findings: readonly Pick<Finding, 'severity'>[],
  coverage: Coverage,
  subject: string,
): string {
  const { skippedFiles, missingModules, suppressed } = coverage;
  return [
    headline(findings, subject),
    findings.length > MAX_FINDINGS && `Only the worst ${MAX_FINDINGS} are listed.`,
    suppressed > 0 && `${suppressed} suppressed by comments.`,
    coverage.isFragment &&
      'No call of Contract.init was found, so this was judged as a fragment whose callers are unknown.',
    missingModules.length > 0 &&
      `Not analysed, because they were not given: ${listOf(missingModules)}.`,
    skippedFiles.length > 0 &&
      `Not judged, because the entry does not reach them: ${listOf(skippedFiles)}.`,
    coverage.isApproximate &&
      'Calls or loops nest very deeply, so similar ones were merged and a flow may be missed.',
    findings.every(({ severity }) => severity === 'low') &&
      'This is no proof: the check reads the source, and does not look inside packages.',
  ]
    .filter(Boolean)
    .join(' ');
}
