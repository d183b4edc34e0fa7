import { defineRule } from '../rule.js';
import { isOfEverpocket, methods, reads } from './sources.js';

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
      fix: 'Have each node submit a signed heartbeat as an input, and count those in state.',
    }),
    ...methods('isSigner', {
      when: isOfEverpocket,
      why: '{{source}} tells whether this node holds a key, which others may not.',
    }),
  ],
});
