import { testRule } from '../../testing.js';
import { iterationOrderMember } from './iteration-order-member.js';

testRule(iterationOrderMember, {
  valid: [
    {
      name: 'a field that holds an array',
      code: 'const game = { players: [] };\nfor (const each of game.players) {}',
    },
    { name: 'user.inputs', body: 'for (const input of user.inputs) {}' },
  ],
  invalid: [
    {
      name: 'a field of this',
      code: 'class Game {\nscores = new Map();\nlist() { for (const pair of this.scores.entries()) {} }\n}\nnew Game().list();',
      findings: [{ line: 3, severity: 'low' }],
    },
    {
      name: 'a field of an object',
      code: 'const state = { seen: new Set() };\nfor (const key of state.seen) {}',
      findings: [{ line: 2 }],
    },
  ],
});
