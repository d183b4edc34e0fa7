import { testRule } from '../testing.js';
import { moduleVariableStorage } from './module-variable-storage.js';

const contract = (top, perUser, before = '', after = '') =>
  `${top}\nconst fs = require('fs');\nnew (require('hotpocket-nodejs-contract').Contract)().init(async (ctx) => {\n${before}\nfor (const user of ctx.users.list()) { ${perUser} }\n${after}\n});`;
const CREDIT = 'balances[user.publicKey] = 1; await user.send(balances);';

testRule(moduleVariableStorage, {
  valid: [
    {
      name: 'loaded each round',
      code: contract(
        'let balances = {};',
        CREDIT,
        "balances = JSON.parse(fs.readFileSync('b.json'));",
      ),
    },
    {
      name: 'loaded by a helper',
      code: contract(
        "const balances = {}; const load = () => JSON.parse(fs.readFileSync('b.json'));",
        CREDIT,
        'Object.assign(balances, load());',
      ),
    },
    {
      name: 'loaded at the top',
      code: contract("const balances = JSON.parse(require('fs').readFileSync('b.json'));", CREDIT),
    },
    {
      name: 'a batch for the end of the round',
      code: contract(
        'const outbox = [];',
        'outbox.push(user);',
        '',
        "for (const to of outbox) await to.send('done');",
      ),
    },
    {
      name: 'a holder of ctx',
      code: contract(
        'class Shared { static context; }',
        'await user.send(Shared.context.lclHash);',
        'Shared.context = ctx;',
      ),
    },
    {
      name: 'a constant table',
      code: contract('const FEES = { add: 1 };', 'await user.send(FEES);'),
    },
    {
      name: 'a cache',
      code: contract(
        'const keyCache = new Map();',
        'keyCache.set(user, 1); await user.send(keyCache.get(user));',
      ),
    },
    {
      name: 'a count that is only logged',
      code: contract('let served = 0;', 'served++; console.log(served);'),
    },
  ],
  invalid: [
    {
      name: 'an object',
      code: contract('const balances = {};', CREDIT),
      findings: [{ line: 1, severity: 'medium', sinkLine: 5, why: /"balances"/ }],
    },
    {
      name: 'a Map',
      code: contract(
        'const scores = new Map();',
        'scores.set(user.publicKey, (scores.get(user.publicKey) ?? 0) + 1);',
      ),
      findings: [{ line: 1 }],
    },
    {
      name: 'a static field',
      code: contract('class Ids { static next = 1; }', 'await user.send({ id: Ids.next++ });'),
      findings: [{ line: 1, why: /"next"/ }],
    },
    {
      name: 'saved but never loaded',
      code: contract(
        'let rounds = 0;',
        '',
        'rounds++;',
        "fs.writeFileSync('rounds.txt', `${rounds}`);",
      ),
      findings: [{ line: 1, sinkLine: 4 }],
    },
    {
      name: 'in another file',
      files: {
        'index.js': contract(
          "const { notes } = require('./store');",
          'notes.push(user.publicKey); await user.send(notes);',
        ),
        'store.js': 'const notes = [];\nmodule.exports = { notes };',
      },
      findings: [{ file: 'store.js', line: 1 }],
    },
  ],
});
