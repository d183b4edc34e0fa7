import { forceTermination } from '../fixes/force-terminate.js';
import { forcesTermination, surveying } from '../queries/contract.js';
import { defineRule } from '../rule.js';

export const nplWithoutForceTerminate = defineRule({
  id: 'npl-without-force-terminate',
  severity: 'high',
  why:
    'With version 0.7.4 of the library, the process cannot exit after ctx.unl.onMessage. ' +
    'The round hangs until exec_timeout, five minutes by default.',
  fix: 'Pass forceTerminate: init(contract, HotPocket.clientProtocols.json, true). Await every send.',
  visitor: (context) =>
    surveying(context, ({ inits, callOf }) => {
      const node = callOf('ctx.unl.onMessage');
      const init = inits.find((each) => !forcesTermination(context, each));
      if (!node || !init) return;
      context.report({ node, trace: [{ node: init, note: 'init is not given forceTerminate' }] });
    }),
  mend: forceTermination,
});
