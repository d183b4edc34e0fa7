import path from 'node:path';
import { relativePath, toErrorInfo, type Tools, type Workspace } from '../../../../core/index.js';
import { OVERRIDE_FILE, type Edit, type Finding } from '../../../hotpocket/index.js';
import { REPEATED_RULE, type CheckOutput } from '../../schemas.js';
import type { Target } from './find-contracts.js';
import type { CheckedContract, CheckTool, ReportedFinding } from './report.js';

const DEPLOYMENT_PARTS = ['package.json', OVERRIDE_FILE, 'dist'];
const ABOUT_STRICT = '--strict also lists risky patterns, whatever the flow.';

export interface CheckSession {
  tools: Tools;
  workspace: Workspace;
  strict: boolean;
  signal: AbortSignal;
}

/** An edit that quotes what looks like a secret comes back masked, and would damage the file. */
function unlessMasked(edits: Edit[] | undefined): Edit[] | undefined {
  return edits?.some(({ text }) => text.includes('[redacted]')) ? undefined : edits;
}

/** Runs every tool that applies. One that fails is recorded, and the others still count. */
export async function checkTarget(
  { dir, entry, scope }: Target,
  { tools, workspace, strict, signal }: CheckSession,
): Promise<{ contract: CheckedContract; findings: ReportedFinding[] }> {
  const shown = (file: string): string => relativePath('.', path.resolve(dir, file));
  const inPlace = <Placed extends { file: string }>(placed: Placed): Placed => ({
    ...placed,
    file: shown(placed.file),
  });
  const findings: ReportedFinding[] = [];
  const contract: CheckedContract = {
    entry: shown(entry ?? '.'),
    checkedFiles: [],
    unread: [],
    notes: [],
    errors: [],
  };

  async function call<Output extends { findings: Finding[] }>(
    tool: CheckTool,
    args: object,
  ): Promise<Output> {
    const output = await tools.call<Output>(tool, { dir, entry, ...args }, { signal });
    for (const { trace = [], ...finding } of output.findings) {
      if (finding.rule === REPEATED_RULE) continue;
      findings.push({
        tool,
        ...inPlace(finding),
        trace: trace.map(inPlace),
        reaches: finding.reaches?.map(inPlace),
        alsoAt: finding.alsoAt?.map(inPlace),
        edits: unlessMasked(finding.edits)?.map(inPlace),
        suggestedEdits: unlessMasked(finding.suggestedEdits)?.map(inPlace),
      });
    }
    return output;
  }

  async function checkSource(): Promise<void> {
    const {
      checkedFiles,
      notes,
      unread = [],
    } = await call<CheckOutput>('check_determinism', { strict, edits: true });
    Object.assign(contract, {
      checkedFiles: checkedFiles.map(shown),
      unread,
      notes: strict ? notes : [...notes, ABOUT_STRICT],
    });
    if (scope === 'fragment') return;
    const api = await call<CheckOutput>('check_contract_api', { strict, edits: true });
    const counts = api.notes.filter((note) => /\d/.test(note));
    contract.notes = [...new Set([...counts, ...contract.notes])];
  }

  async function checkDeployment(): Promise<void> {
    if (scope !== 'project' || !tools.has('check_deployment')) return;
    const isMeantToDeploy = DEPLOYMENT_PARTS.some((name) => workspace.kindOf(path.join(dir, name)));
    if (isMeantToDeploy) await call('check_deployment', { determinism: false });
  }

  for (const step of [checkSource, checkDeployment]) {
    await step().catch((error: unknown) => contract.errors.push(toErrorInfo(error)));
    signal.throwIfAborted();
  }
  return { contract, findings };
}
