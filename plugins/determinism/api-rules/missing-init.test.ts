import { testRule } from '../testing.js';
import { missingInit } from './missing-init.js';

testRule(missingInit, {
  valid: [
    { name: 'init in the entry', body: 'console.log(ctx.lclSeqNo);' },
    {
      name: 'init in an imported file',
      files: {
        'index.js': "require('./start')(async (ctx) => ctx);",
        'start.js':
          "const { Contract } = require('hotpocket-nodejs-contract');\nmodule.exports = (fn) => new Contract().init(fn);",
      },
    },
    {
      name: 'a pasted fragment with no import',
      code: 'const hpc = new HotPocket.Contract();\nhpc.init(async (ctx) => ctx);',
    },
  ],
  invalid: [
    {
      name: 'a contract that does without the library, as a note',
      code: "const { user_in_fd } = JSON.parse(require('fs').readFileSync(0));",
      findings: [{ severity: 'low' }],
    },
    {
      name: 'a function that is never started',
      code: 'async function contract(ctx) { return ctx.users.list(); }',
      findings: [{ line: 0, column: 0, severity: 'high' }],
    },
    {
      name: 'init only in a comment',
      code: '// hpc.init(contract);\nconst contract = async (ctx) => ctx;',
      findings: [{ line: 0 }],
    },
    {
      name: 'the init of something else',
      code: 'const db = { init(done) { done(); } };\ndb.init(() => 1);',
      findings: [{ line: 0 }],
    },
  ],
});
