import { isWhollyVisible, surveying } from '../queries/contract.js';
import { defineRule } from '../rule.js';

export const noUserReply = defineRule({
  id: 'no-user-reply',
  severity: 'low',
  why: 'The contract never calls user.send, so a client cannot learn what became of its input.',
  fix: 'Answer each input: await user.send({ ok: true }).',
  visitor: (context) =>
    surveying(context, (survey) => {
      const node = survey.callOf('ctx.users.read') ?? survey.callOf('ctx.users.list');
      if (!node || survey.callOf('user.send') || !isWhollyVisible(context, survey)) return;
      context.report({ trace: [{ node, note: 'this gets no reply' }] });
    }),
});
