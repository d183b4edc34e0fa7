import { KernelError, type CallContext, type Tools, type Workers } from '../../../core/index.js';
import type { Plan, Preflight, PreflightRequest, Quorum } from '../tools/check-deployment.js';
import { isBlocking } from './blocking.js';
import { checkDeterminism } from './determinism.js';
import { bySeverity, describeCounts, type Finding } from '../../hotpocket/index.js';
import { checkPlan } from './plan.js';
import { checkFilesTask } from './task.js';

const MAX_FINDINGS = 200;

function summarise(
  findings: readonly Finding[],
  blocking: readonly Finding[],
  checked: Preflight['checked'],
): string {
  return [
    findings.length === 0
      ? 'No deployment issue found.'
      : `${findings.length} deployment issue(s): ${describeCounts(findings)}.`,
    blocking.length > 0 &&
      `Not ready: ${[...new Set(blocking.map(({ rule }) => rule))].join(', ')}.`,
    findings.length > MAX_FINDINGS && `The worst ${MAX_FINDINGS} are listed.`,
    !checked.files && 'No files were given, so the project was not checked.',
    !checked.plan && 'No plan was given, so nodes and hosts were not checked.',
    !checked.determinism && 'The determinism check was not made.',
    'Nothing was run, and no host was contacted.',
  ]
    .filter(Boolean)
    .join(' ');
}

function report(all: Finding[], checked: Preflight['checked'], quorum?: Quorum): Preflight {
  const findings = all.toSorted(bySeverity);
  const blocking = findings.filter(isBlocking);
  return {
    ready: checked.files && blocking.length === 0,
    summary: summarise(findings, blocking, checked),
    findings: findings.slice(0, MAX_FINDINGS),
    checked,
    ...(quorum && { quorum }),
  };
}

function checkPlanAlone(plan?: Plan): Preflight {
  if (plan === undefined) {
    throw new KernelError('INVALID_ARGUMENTS', 'Neither files nor a plan was given.', {
      hint: 'Give `files` or `dir`, a `plan`, or both.',
    });
  }
  const { findings, quorum } = checkPlan(plan, plan.threshold);
  return report(findings, { files: false, plan: true, determinism: false }, quorum);
}

export async function preflight(
  request: PreflightRequest,
  { tools, workers, signal, progress }: { tools: Tools; workers: Workers } & CallContext,
): Promise<Preflight> {
  if ((request.files ?? request.dir) === undefined) return checkPlanAlone(request.plan);
  progress({ progress: 0, total: 2, message: 'Reading the upload' });
  const files = await workers.run(checkFilesTask, request, { signal });
  const plan = request.plan && checkPlan(request.plan, files.threshold);
  if (request.determinism) progress({ progress: 1, total: 2, message: 'Checking determinism' });
  const determinism = request.determinism
    ? await checkDeterminism(request, files.sources, { tools, signal })
    : undefined;

  const findings = [files, plan, determinism].flatMap((part) => part?.findings ?? []);
  const checked = { files: true, plan: !!plan, determinism: determinism?.wasChecked ?? false };
  const result = report(findings, checked, plan?.quorum);
  return {
    ...result,
    summary: [result.summary, files.note].filter(Boolean).join(' '),
    entry: files.sources.entry,
    ...(determinism?.unread && { unread: determinism.unread }),
  };
}
