import type { BriefContext } from '../../../core/index.js';
import { briefFindings, MEND_UNREAD } from '../../hotpocket/index.js';
import type { Preflight } from '../tools/check-deployment.js';
import { isBlocking } from './blocking.js';

function nextStep({ ready, checked, unread }: Preflight): string {
  if (unread) return MEND_UNREAD;
  if (!ready)
    return 'Mend each finding as its `fix` says, run `npm run build`, and call this again.';
  if (!checked.determinism) return 'Call this again with the determinism check, before you deploy.';
  if (!checked.plan) return 'Choose hosts, and call this again with them in `plan`.';
  return 'Call generate_deploy_commands.';
}

export function briefPreflight(output: Preflight, { cut }: BriefContext): object {
  const { ready, summary, findings, ...rest } = output;
  const blockingFirst = findings.toSorted((a, b) => Number(isBlocking(b)) - Number(isBlocking(a)));
  return {
    ready,
    summary,
    next: nextStep(output),
    findings: briefFindings(blockingFirst, cut),
    ...rest,
  };
}
