import { isContractInit, surveying } from '../queries/contract.js';
import { isCall, isNamed, receiverOf, type Call } from '../queries/nodes.js';
import { initialValueOf } from '../queries/uses.js';
import type { RuleContext } from '../rule-context.js';
import { defineRule } from '../rule.js';

function lacksNew(context: RuleContext, init: Call): boolean {
  const receiver = receiverOf(init);
  const made = receiver && (initialValueOf(context, receiver) ?? receiver);
  return isCall(made) && isNamed(context, made.callee, 'hotpocket-nodejs-contract.Contract');
}

/** The library may be a local copy, or have been imported above a pasted fragment. */
function isOnUnknownContract(context: RuleContext, init: Call): boolean {
  const receiver = receiverOf(init);
  const made = receiver && (initialValueOf(context, receiver) ?? receiver);
  return made?.type === 'NewExpression' && /Contract$/.test(context.textOf(made.callee));
}

function lacksFunction(context: RuleContext, { arguments: [first] }: Call): boolean {
  if (!first) return true;
  const kinds = context.kindsOf(first);
  if (kinds.length > 0) return kinds.every((kind) => kind === 'promise' || kind === 'object');
  // No kind is known of what a missing file exports, either.
  return context.constantsOf(first).length > 0;
}

function problemWith(context: RuleContext, init: Call): string | undefined {
  if (lacksNew(context, init)) return 'Contract is a class, and calling it without new throws.';
  if (!isContractInit(context, init) && !isOnUnknownContract(context, init)) {
    return 'init is called on something that is not a HotPocket Contract, so no contract starts.';
  }
  return lacksFunction(context, init)
    ? 'init is not given a function, so there is no contract to run. Pass it; do not call it.'
    : undefined;
}

export const initWithoutContract = defineRule({
  id: 'init-without-contract',
  severity: 'medium',
  why: 'init is not called on a HotPocket Contract with a contract function.',
  fix: 'Write: const hpc = new HotPocket.Contract(); hpc.init(contract).',
  visitor: (context) =>
    surveying(context, ({ inits }) => {
      for (const init of inits) {
        const why = problemWith(context, init);
        if (why) context.report({ why, trace: [{ node: init, note: 'init is called here' }] });
      }
    }),
});
