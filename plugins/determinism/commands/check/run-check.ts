import { decodeText } from '../../../../core/index.js';
import type { CommandContext, Tools, Workspace } from '../../../../core/index.js';
import type { CheckFlags } from '../check.js';
import { checkTarget } from './check-target.js';
import { ContractFinder } from './find-contracts.js';
import { toSarif } from './format-sarif.js';
import { formatText, printable } from './format-text.js';
import { buildReport, failuresOf, type CheckedContract, type ReportedFinding } from './report.js';

/** Checks the paths, prints the report, and gives the exit code. */
export async function runCheck(
  { path: paths, strict, format }: CheckFlags,
  { tools, workspace, terminal, signal }: CommandContext & { tools: Tools; workspace: Workspace },
): Promise<number> {
  const findings: ReportedFinding[] = [];
  const contracts: CheckedContract[] = [];
  for (const target of await new ContractFinder(workspace).find(paths)) {
    const result = await checkTarget(target, { tools, workspace, strict, signal });
    findings.push(...result.findings);
    contracts.push(result.contract);
  }

  const report = buildReport(findings, contracts);
  if (format === 'text') {
    const here = await workspace.open({ dir: '.' });
    const textOf = (file: string): string =>
      decodeText(here.read(file) ?? Buffer.of(), file, { lossy: true });
    terminal.print(formatText(report, { textOf, colour: terminal.hasColour }));
  } else {
    terminal.print(JSON.stringify(format === 'json' ? report : toSarif(report), null, 2));
  }
  const failures = contracts.flatMap(failuresOf);
  for (const failure of failures) terminal.tell(failure.split('\n').map(printable).join('\n'));
  if (failures.length > 0) return 2;
  return report.counts.high > 0 ? 1 : 0;
}
