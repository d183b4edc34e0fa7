import path from 'node:path';
import { formatError, KernelError } from '../../core/errors.js';
import type { CheckFlags } from '../commands/check.js';
import type { Runtime } from '../runtime.js';
import { checkTarget } from './check-target.js';
import { isFile } from './disk.js';
import { ContractFinder } from './find-contracts.js';
import { toSarif } from './format-sarif.js';
import { formatText, printable } from './format-text.js';
import { buildReport, type CheckedContract, type Report, type ReportedFinding } from './report.js';
import { Workspace } from './workspace.js';

function exitCodeOf({ counts, contracts }: Report): number {
  if (contracts.some(({ errors }) => errors.length > 0)) return 2;
  return counts.high > 0 ? 1 : 0;
}

function usesColour({ stdout }: Runtime): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== '0' : stdout.isTTY && TERM !== 'dumb';
}

/** Checks the paths, prints the report, and gives the exit code. */
export async function runCheck(
  paths: readonly string[],
  { strict, format }: CheckFlags,
  runtime: Runtime,
): Promise<number> {
  const workspace = new Workspace();
  const targets = new ContractFinder(workspace).find(paths);
  const { tools } = await runtime.boot();
  if (!tools.has('check_determinism')) {
    throw new KernelError('PLUGIN_NOT_FOUND', 'check needs the plugin "determinism".', {
      hint: 'Take it out of --without, and of "without" in the config file.',
    });
  }

  const session = { tools, workspace, strict, signal: runtime.interruption() };
  const findings: ReportedFinding[] = [];
  const contracts: CheckedContract[] = [];
  for (const target of targets) {
    const result = await checkTarget(target, session);
    findings.push(...result.findings);
    contracts.push(result.contract);
  }

  const report = buildReport(findings, contracts);
  if (format === 'text') {
    const textOf = (file: string): string =>
      isFile(file) ? workspace.textOf(path.resolve(file)) : '';
    runtime.print(formatText(report, { textOf, colour: usesColour(runtime) }));
  } else {
    runtime.print(JSON.stringify(format === 'json' ? report : toSarif(report), null, 2));
  }
  for (const { entry, errors } of contracts) {
    for (const error of errors) runtime.tell(`${printable(entry)}: ${formatError(error)}`);
  }
  return exitCodeOf(report);
}
