import { contractFunctionsOf, forcesTermination, surveying } from '../queries/contract.js';
import type { Report } from '../rule-context.js';
import { defineRule } from '../rule.js';

const ASYNC_API = [
  'ctx.users.read',
  'user.send',
  'ctx.unl.send',
  'ctx.getConfig',
  'ctx.updateConfig',
];
const NOT_AWAITED = 'The library awaits the contract function only if it is declared async.';

const CUT_SHORT: Report = {
  why: `${NOT_AWAITED} With forceTerminate, or version 0.5 of it, the process is killed before this one's work is done.`,
};
const CLOSED_EARLY: Report = {
  severity: 'medium',
  why: `${NOT_AWAITED} It closes the NPL and control channels while this one is still at work.`,
};
const NO_HARM_YET: Report = {
  severity: 'low',
  why: `${NOT_AWAITED} This one does not use the asynchronous API, so nothing is lost yet.`,
};

export const nonAsyncContract = defineRule({
  id: 'non-async-contract',
  severity: 'high',
  why: NOT_AWAITED,
  fix: 'Declare it async: init(async (ctx) => { await run(ctx); }).',
  visitor: (context) =>
    surveying(context, ({ inits, callOf }) => {
      for (const init of inits) {
        for (const node of contractFunctionsOf(context, init).filter((fn) => !fn.async)) {
          const isAsynchronous =
            ASYNC_API.some(callOf) ||
            context.kindsOf(node.body).includes('promise') ||
            /\b(return|Promise|then|async)\b/.test(context.textOf(node.body));
          const verdict = forcesTermination(context, init) ? CUT_SHORT : CLOSED_EARLY;
          const trace = [{ node: init, note: 'given to init' }];
          context.report({ node, trace, ...(isAsynchronous ? verdict : NO_HARM_YET) });
        }
      }
    }),
});
