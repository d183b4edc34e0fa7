import { testRule } from '../testing.js';
import { usersNotListed } from './users-not-listed.js';

const contract = (body) =>
  `new (require('hotpocket-nodejs-contract').Contract)().init(async (ctx) => { ${body} });`;

testRule(usersNotListed, {
  valid: [
    { name: 'a fragment with no import', code: 'hpc.init(async (round) => round.users.list());' },
    { name: 'listed through an alias', code: contract('const { users } = ctx; users.list();') },
    { name: 'found by key', code: contract("ctx.users.find('ed00');") },
    {
      name: 'ctx goes to a package',
      code: contract("new (require('everpocket-nodejs-contract').HotPocketContext)(ctx);"),
    },
    {
      name: 'ctx goes to a file that was not given',
      code: contract("await require('./app').run({ ctx });"),
    },
  ],
  invalid: [
    {
      name: 'ctx is only logged',
      code: contract('console.log(ctx);'),
      findings: [{ line: 0, severity: 'medium' }],
    },
    {
      name: 'listed only in dead code',
      code: contract('const unused = () => ctx.users.list(); ctx.lclSeqNo;'),
      findings: [{ severity: 'medium' }],
    },
    {
      name: 'a contract that works by the ledger',
      code: contract("require('fs').writeFileSync('seq', `${ctx.lclSeqNo}`);"),
      findings: [{ severity: 'low' }],
    },
  ],
});
