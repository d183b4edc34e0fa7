import { describeCounts, type Finding } from '../../hotpocket/index.js';
import { MAX_FINDINGS } from '../schemas.js';

export interface Coverage {
  /** Code files that the entry does not reach. */
  skippedFiles: readonly string[];
  /** Installed packages that no rule knows, and that were not read. */
  largePackages: readonly string[];
  isFragment: boolean;
  /** True if calls were merged to stay within the budget. */
  isApproximate: boolean;
  suppressed: number;
  /** True if low findings in the runtime package are not listed. */
  hasRoutine?: boolean;
  hasLauncher?: boolean;
}

const NO_PROOF =
  'This is no proof: the check reads the source, and of packages only those that are installed.';

function listOf(names: readonly string[], separator = ', '): string {
  const more = names.length > 5 ? ` and ${names.length - 5} more` : '';
  return names.slice(0, 5).join(separator) + more;
}

/** What a reader must know of how far the check went. */
export function notesOn(findings: readonly Finding[], coverage: Coverage): string[] {
  const { skippedFiles, largePackages, suppressed } = coverage;
  return [
    findings.length > MAX_FINDINGS && `Only the worst ${MAX_FINDINGS} are listed.`,
    suppressed > 0 && `${suppressed} suppressed by comments.`,
    !!coverage.hasRoutine &&
      'The runtime package was read too; strict mode lists its low findings.',
    !!coverage.hasLauncher &&
      "The runtime's launcher was not read, nor was any code that a live upgrade may bring.",
    coverage.isFragment &&
      'No call of Contract.init was found, so this was judged as a fragment whose callers are unknown.',
    skippedFiles.length > 0 &&
      `Not judged, because the entry does not reach them: ${listOf(skippedFiles)}.`,
    largePackages.length > 0 &&
      `These packages are too large to read, so what they compute was not judged: ${listOf(largePackages)}.`,
    coverage.isApproximate &&
      'Calls or loops nest very deeply, so similar ones were merged and a flow may be missed.',
    findings.every(({ severity }) => severity === 'low') && NO_PROOF,
  ].filter((note) => note !== false);
}

export function headline(
  findings: readonly Finding[],
  unread: readonly string[],
  subject: string,
): string {
  const found =
    findings.length > 0 &&
    `${findings.length} potential ${subject} issue(s): ${describeCounts(findings)}.`;
  if (unread.length === 0)
    return found || `No ${subject} issues found in the code that was checked.`;
  return `${found ? `${found} ` : ''}The check is incomplete, since code could not be read: ${listOf(unread, ' ')}`;
}
