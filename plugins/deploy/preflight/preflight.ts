import { KernelError, type Tools, type Workers } from '../../../core/index.js';
import type { Plan, Preflight, PreflightRequest, Quorum } from '../tools/check-deployment.js';
import { checkDeterminism } from './determinism.js';
import { SEVERITIES, type Finding } from '../../hotpocket/index.js';
import { checkPlan } from './plan.js';
import { readProject } from './project.js';
import { checkFilesTask } from './task.js';

const MAX_FINDINGS = 200;
const NOT_CHECKED = ['bundle-not-checked', 'determinism-not-checked'];

function summarise(findings: readonly Finding[], checked: Preflight['checked']): string {
  const counts = SEVERITIES.map(
    (level) => `${findings.filter(({ severity }) => severity === level).length} ${level}`,
  );
  return [
    findings.length === 0
      ? 'No deployment issue found.'
      : `${findings.length} deployment issue(s): ${counts.join(', ')}.`,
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
  const findings = SEVERITIES.flatMap((level) => all.filter(({ severity }) => severity === level));
  const isBlocked = findings.some(
    ({ severity, rule }) => severity === 'high' || NOT_CHECKED.includes(rule),
  );
  return {
    ready: checked.files && !isBlocked,
    summary: summarise(findings, checked),
    findings: findings.slice(0, MAX_FINDINGS),
    checked,
    ...(quorum && { quorum }),
  };
}

function checkPlanAlone(plan?: Plan): Preflight {
  if (plan === undefined) {
    throw new KernelError('INVALID_ARGUMENTS', 'Neither files nor a plan was given.', {
      hint: 'Give `files`, `plan`, or both.',
    });
  }
  const { findings, quorum } = checkPlan(plan, plan.threshold);
  return report(findings, { files: false, plan: true, determinism: false }, quorum);
}

export async function preflight(
  request: PreflightRequest,
  { tools, workers, signal }: { tools: Tools; workers: Workers; signal: AbortSignal },
): Promise<Preflight> {
  if (request.files === undefined) return checkPlanAlone(request.plan);
  const project = readProject(request.files, request.state_dir);
  const hasPlan = request.plan !== undefined;
  const files = await workers.run(checkFilesTask, { project, hasPlan }, { signal });
  const plan = request.plan && checkPlan(request.plan, files.threshold);
  const entries = { entry: request.entry, script: files.script };
  const determinism = request.determinism
    ? await checkDeterminism(project, entries, { tools, signal })
    : undefined;

  const findings = [files, plan, determinism].flatMap((part) => part?.findings ?? []);
  const checked = { files: true, plan: hasPlan, determinism: determinism?.wasChecked ?? false };
  return report(findings, checked, plan?.quorum);
}
