import { contract, testFixes } from './test-support/fixing.js';

const SEND = "await ctx.unl.send('a');";
const vote = (test, send = SEND, before = '') => `const got = [];
  const all = new Promise((done) => { ${before} ctx.unl.onMessage((node) => { got.push(node.publicKey); if (${test}) done(); }); });
  ${send} await all; save(got);`;
const EVERYONE = 'got.length === ctx.unl.count()';

testFixes('NPL', {
  fixes: {
    'the order of arrival': [
      vote(EVERYONE),
      'ctx.unl.onMessage(inUnlOrder(ctx, (node) => {',
      'function inUnlOrder(',
    ],
    'a missing forceTerminate': [
      { 'index.js': contract('ctx.unl.onMessage(console.log);').replace(", 'json', true", '') },
      "}, 'json', true);",
    ],
    'forceTerminate that is false': [
      {
        'index.js': contract('ctx.unl.onMessage(console.log);').replace(
          "'json', true",
          "'bson', false",
        ),
      },
      "}, 'bson', true);",
    ],
  },
  suggests: {
    'the first majority': [vote('got.length > ctx.unl.count() / 2'), 'inUnlOrder(ctx, '],
  },
  leaves: {
    'a vote in which some do not speak': [vote('got.length', `if (ctx.publicKey < 'ed8') ${SEND}`)],
    'a vote in which each speaks twice': [vote(EVERYONE, SEND + SEND)],
    'a vote with a deadline, which forks in any order': [
      vote(EVERYONE, SEND, 'setTimeout(done, 99);'),
    ],
  },
});
