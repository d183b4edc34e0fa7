import { testFlows } from '../test-support/verdicts.js';

const stringified = (filter) =>
  `save(JSON.stringify({ n: 1, t: Date.now(), inner: { u: 2 } }, ${filter}));`;

testFlows('the second argument of JSON.stringify', 'high wall-clock-time', {
  diverges: {
    'a list that has the key': stringified("['n', 't']"),
    'a list that is not known': stringified('msg.keys'),
    'a list that grows': `const keys = ['n']; keys.push('t'); ${stringified('keys')}`,
    'a replacer that drops another key': stringified("(k, v) => (k === 'n' ? undefined : v)"),
    'a replacer that takes it from the holder': stringified(
      "function (k, v) { return k === 't' ? undefined : k === 'n' ? this.t : v; }",
    ),
  },
  agrees: {
    'a list without the key': stringified("['n', 'inner']"),
    'a replacer that drops it': stringified("(k, v) => (k === 't' ? undefined : v)"),
  },
});
