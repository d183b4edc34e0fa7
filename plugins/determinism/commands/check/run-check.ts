import { decodeText, KernelError } from '../../../../core/index.js';
import type { CommandContext, Tools, Workspace } from '../../../../core/index.js';
import type { CheckFlags } from '../check.js';
import { checkTarget } from './check-target.js';
import { ContractFinder } from './find-contracts.js';
import { toSarif } from './format-sarif.js';
import { formatText, printable } from './format-text.js';
import { buildReport, failuresOf, type CheckedContract, type ReportedFinding } from './report.js';

/** Checks the paths, prints the report, and gives the exit code. */
export async function runCheck(
  flags: CheckFlags,
  { tools, workspace, terminal, signal }: CommandContext & { tools: Tools; workspace: Workspace },
): Promise<number> {
  const { path: paths, strict, format, dryRun } = flags;
  if ((flags.unsafe || dryRun) && !flags.fix) {
    throw new KernelError(
      'INVALID_ARGUMENTS',
      '--unsafe and --dry-run say how to fix, so they need --fix.',
    );
  }
  const targets = await new ContractFinder(workspace).find(paths);
  const fixes = flags.fix
    ? await (
        await import('./fix-targets.js')
      ).fixTargets(targets, flags, { tools, workspace, signal })
    : undefined;
  for (const line of fixes?.lines ?? []) terminal.tell(printable(line));

  const findings: ReportedFinding[] = [];
  const contracts: CheckedContract[] = [];
  for (const target of targets) {
    const result = await checkTarget(target, { tools, workspace, strict, signal });
    findings.push(...result.findings);
    contracts.push(result.contract);
  }

  const report = buildReport(findings, contracts);
  if (dryRun && format === 'text') {
    if (fixes?.diff) terminal.print(fixes.diff.slice(0, -1));
  } else if (format === 'text') {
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
  const stays = ({ severity, tool, rule }: ReportedFinding): boolean =>
    severity === 'high' && (!dryRun || tool === 'check_deployment' || rule === 'missing-init');
  return fixes?.leavesHigh || findings.some(stays) ? 1 : 0;
}
