import type { ErrorInfo } from '../../core/errors.js';
import type { Finding, Severity } from '../../plugins/determinism/schemas.js';

export const REPORT_VERSION = 1;

export type CheckTool = 'check_determinism' | 'check_contract_api' | 'check_deployment';

export interface ReportedFinding extends Finding {
  tool: CheckTool;
}

export interface CheckedContract {
  /** The entry file, or the folder if it has no contract. */
  entry: string;
  checkedFiles: string[];
  /** What the checkers say of their coverage: files not reached, suppressions, a cap. */
  notes: string[];
  errors: ErrorInfo[];
}

/** What `--format json` prints. Paths are relative to the working directory. */
export interface Report {
  version: typeof REPORT_VERSION;
  findings: ReportedFinding[];
  summary: string;
  counts: Record<Severity, number>;
  contracts: CheckedContract[];
}

const SEVERITIES: readonly Severity[] = ['high', 'medium', 'low'];

export const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Worst first. Two contracts that share a file, or two tools, may find the same thing. */
function ranked(findings: readonly ReportedFinding[]): ReportedFinding[] {
  const seen = new Set<string>();
  return findings
    .toSorted(
      (a, b) =>
        SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
        Number(a.file > b.file) - Number(a.file < b.file) ||
        a.line - b.line ||
        a.column - b.column,
    )
    .filter(({ tool, rule, file, line, column, why }) => {
      const key = JSON.stringify([rule, file, line, column, tool === 'check_deployment' && why]);
      return !seen.has(key) && seen.add(key);
    });
}

export function buildReport(found: ReportedFinding[], contracts: CheckedContract[]): Report {
  const findings = ranked(found);
  const count = (level: Severity): number =>
    findings.filter(({ severity }) => severity === level).length;
  const counts = { high: count('high'), medium: count('medium'), low: count('low') };
  const files = counted(new Set(contracts.flatMap((each) => each.checkedFiles)).size, 'file');
  const failed = contracts.filter(({ errors }) => errors.length > 0);
  const levels = SEVERITIES.map((level) => `${counts[level]} ${level}`).join(', ');
  const sentences = [
    failed.length > 0 && `Could not fully check ${failed.map(({ entry }) => entry).join(', ')}.`,
    findings.length > 0 && `${counted(findings.length, 'finding')} in ${files} checked: ${levels}.`,
    findings.length + failed.length === 0 && `No findings in ${files} checked.`,
  ];
  const summary = sentences.filter(Boolean).join(' ');
  return { version: REPORT_VERSION, findings, summary, counts, contracts };
}
