// `simulate --state` deploys new code on an exported state. This puts it to the trial of a switch.
import type { Reply } from '../dispatch.js';
import type { UserRequest } from '../request.js';
import type { RoundContext } from '../round.js';
import { entry, type Program } from './program.js';
import { describe, isFailure, NOT_A_RELEASE, NOT_UPGRADABLE, tryProgram } from './trial.js';

/** It costs as much as a round, so only a node's own key may ask. */
export function isCheck({ caller, message }: UserRequest, ctx: RoundContext): boolean {
  const isNode = ctx.unl?.list().some(({ publicKey }) => publicKey === caller);
  return message?.cmd === 'release.check' && !ctx.readonly && isNode === true;
}

/** An `obstacle` would stop a live upgrade, and not a new deployment. */
export async function rehearse(
  program: Program,
  { caller, echo }: UserRequest,
  ctx: RoundContext,
): Promise<Reply> {
  const result = await tryProgram(() => program, ctx);
  if (isFailure(result)) {
    const { code, error, cause } = result;
    if (cause !== undefined) console.error(`The trial failed: ${describe(cause)}`);
    return { caller, reply: { ok: false, ...echo, trial: 'failed', code, error } };
  }
  const configFault = result.policy === undefined ? NOT_UPGRADABLE : undefined;
  const obstacle = entry.handsOver ? configFault : NOT_A_RELEASE;
  return { caller, reply: { ok: true, ...echo, trial: 'passed', obstacle } };
}
