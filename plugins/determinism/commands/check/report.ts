import { formatError, type ErrorInfo } from '../../../../core/index.js';
import { bySeverityAndPlace, countBySeverity, describeCounts } from '../../../hotpocket/index.js';
import type { Finding, Severity, TraceStep } from '../../../hotpocket/index.js';

export const REPORT_VERSION = 1;

export type CheckTool = 'check_determinism' | 'check_contract_api' | 'check_deployment';

export interface ReportedFinding extends Finding {
  tool: CheckTool;
  trace: TraceStep[];
}

export interface CheckedContract {
  /** The entry file, or the folder if it has no contract. */
  entry: string;
  checkedFiles: string[];
  /** Code that the contract needs, and that could not be read. */
  unread: string[];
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

/** Why a contract was not checked in full. */
export const failuresOf = ({ entry, errors, unread }: CheckedContract): string[] =>
  [...errors.map(formatError), ...unread].map((text) => `${entry}: ${text}`);

export const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Worst first. Two contracts that share a file, or two tools, may find the same thing. */
function ranked(findings: readonly ReportedFinding[]): ReportedFinding[] {
  const seen = new Set<string>();
  return findings.toSorted(bySeverityAndPlace).filter(({ tool, rule, file, line, column, why }) => {
    const key = JSON.stringify([rule, file, line, column, tool === 'check_deployment' && why]);
    return !seen.has(key) && seen.add(key);
  });
}

export function buildReport(found: ReportedFinding[], contracts: CheckedContract[]): Report {
  const findings = ranked(found);
  const counts = countBySeverity(findings);
  const files = counted(new Set(contracts.flatMap((each) => each.checkedFiles)).size, 'file');
  const failed = contracts.filter((contract) => failuresOf(contract).length > 0);
  const levels = describeCounts(findings);
  const sentences = [
    failed.length > 0 && `Could not fully check ${failed.map(({ entry }) => entry).join(', ')}.`,
    findings.length > 0 && `${counted(findings.length, 'finding')} in ${files} checked: ${levels}.`,
    findings.length + failed.length === 0 && `No findings in ${files} checked.`,
  ];
  const summary = sentences.filter(Boolean).join(' ');
  return { version: REPORT_VERSION, findings, summary, counts, contracts };
}
