import { defineRule } from '../rule.js';
import { reads } from './sources.js';

export const nodeIdentity = defineRule({
  id: 'node-identity',
  severity: 'high',
  why: "{{source}} is this node's own key, so it is different on every node.",
  fix:
    'Use it only for NPL messages and files under ../. For an agreed identity take ' +
    'ctx.contractId, user.publicKey, or a key from ctx.unl.list().',
  sources: [
    ...reads('ctx.{publicKey,privateKey}'),
    ...reads('node.activeOn', {
      why: 'activeOn is when this node last heard from a peer, and each node has its own record.',
      fix: 'Settle who is active in an NPL vote, and store only the result.',
    }),
  ],
});
