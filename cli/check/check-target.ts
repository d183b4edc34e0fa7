import path from 'node:path';
import { toErrorInfo } from '../../core/errors.js';
import type { Tools } from '../../core/services/tokens.js';
import type { CheckOutput, Finding } from '../../plugins/determinism/schemas.js';
import { deploymentFilesOf } from './deployment-files.js';
import { relativePath } from './disk.js';
import type { Target } from './find-contracts.js';
import type { CheckedContract, CheckTool, ReportedFinding } from './report.js';
import { sourceFilesOf } from './source-files.js';
import type { Workspace } from './workspace.js';

/** check_determinism reports the same clock as wall-clock-time, and a comment can excuse that. */
const REPEATED_RULE = 'time-not-lclseqno';

export interface CheckSession {
  tools: Tools;
  workspace: Workspace;
  strict: boolean;
  signal: AbortSignal;
}

type ToolFinding = Omit<Finding, 'trace'> & Partial<Pick<Finding, 'trace'>>;

/** A summary's sentences after its counts, which the report gives for all tools at once. */
function notesIn(summary: string): string[] {
  const [, ...sentences] = summary.split(/(?<=\.) (?=[A-Z\d]|strict:)/);
  return sentences.map((sentence) => sentence.replace('strict: true', '--strict'));
}

/** Runs every tool that applies. One that fails is recorded, and the others still count. */
export async function checkTarget(
  target: Target,
  { tools, workspace, strict, signal }: CheckSession,
): Promise<{ contract: CheckedContract; findings: ReportedFinding[] }> {
  const { root, entry, scope } = target;
  const shown = (file: string): string => relativePath('.', path.resolve(root, file)) || '.';
  const findings: ReportedFinding[] = [];
  const contract: CheckedContract = {
    entry: shown(entry ?? root),
    checkedFiles: [],
    notes: [],
    errors: [],
  };

  async function call<Output extends { findings: ToolFinding[] }>(
    tool: CheckTool,
    args: object,
  ): Promise<Output> {
    const output = await tools.call<Output>(tool, args, { signal });
    for (const { file, trace = [], ...finding } of output.findings) {
      if (finding.rule === REPEATED_RULE) continue;
      const steps = trace.map((step) => ({ ...step, file: shown(step.file) }));
      findings.push({ tool, file: shown(file), ...finding, trace: steps });
    }
    return output;
  }

  async function checkSource(): Promise<void> {
    const files = sourceFilesOf(target, workspace);
    const args = { files, entry: entry && relativePath(root, entry), strict };
    const { checkedFiles, summary } = await call<CheckOutput>('check_determinism', args);
    contract.checkedFiles = checkedFiles.map(shown);
    contract.notes = notesIn(summary);
    if (scope === 'fragment') return;
    const api = await call<CheckOutput>('check_contract_api', args);
    const counts = notesIn(api.summary).filter((note) => /\d/.test(note));
    contract.notes = [...new Set([...counts, ...contract.notes])];
  }

  async function checkDeployment(): Promise<void> {
    if (scope !== 'project' || !tools.has('check_deployment')) return;
    const files = deploymentFilesOf(root);
    if (Object.keys(files).length === 0) return;
    await call('check_deployment', { files, determinism: false });
  }

  for (const step of [checkSource, checkDeployment]) {
    await step().catch((error: unknown) => contract.errors.push(toErrorInfo(error)));
    signal.throwIfAborted();
  }
  return { contract, findings };
}
