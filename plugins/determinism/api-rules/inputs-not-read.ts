import { isWhollyVisible, surveying } from '../queries/contract.js';
import { defineRule } from '../rule.js';

export const inputsNotRead = defineRule({
  id: 'inputs-not-read',
  severity: 'medium',
  why:
    'The contract has users, but never calls ctx.users.read. ' +
    'An item of user.inputs is only an offset and a size, not the message.',
  fix: 'For each input of user.inputs: const buffer = await ctx.users.read(input).',
  visitor: (context) =>
    surveying(context, (survey) => {
      const { callOf, touchesInputs } = survey;
      const node = callOf('ctx.users.list') ?? callOf('ctx.users.find');
      if (!node || callOf('ctx.users.read') || !isWhollyVisible(context, survey)) return;
      const onlyBroadcasts = callOf('user.send') && !touchesInputs;
      context.report({
        severity: onlyBroadcasts ? 'low' : 'medium',
        trace: [{ node, note: 'the users are taken here' }],
      });
    }),
});
