import { testRule } from '../testing.js';
import { initWithoutContract } from './init-without-contract.js';

testRule(initWithoutContract, {
  valid: [
    {
      name: 'a Contract under another name',
      code: "import { Contract as App } from 'hotpocket-nodejs-contract';\nnew App().init(async (ctx) => ctx);",
    },
    {
      name: 'the init of a package beside the real one',
      body: "require('telemetry').init(() => ctx);",
    },
    {
      name: 'a pasted fragment with no import',
      code: 'const hpc = new HotPocket.Contract();\nhpc.init(async (ctx) => ctx);',
    },
    {
      name: 'a function from a file that was not given',
      code: "const { Contract } = require('hotpocket-nodejs-contract');\nnew Contract().init(require('./contract'));",
    },
  ],
  invalid: [
    {
      name: 'init on the module',
      code: "const HotPocket = require('hotpocket-nodejs-contract');\nHotPocket.init(async (ctx) => ctx);",
      findings: [{ line: 0, severity: 'medium', sinkLine: 2 }],
    },
    {
      name: 'init on a name that is never declared',
      code: 'hpc.init(async (ctx) => ctx);',
      findings: [{ why: /not a HotPocket Contract/ }],
    },
    {
      name: 'no new',
      code: "const HotPocket = require('hotpocket-nodejs-contract');\nconst hpc = HotPocket.Contract();\nhpc.init(async (ctx) => ctx);",
      findings: [{ why: /without new/ }],
    },
    {
      name: 'the function is called, not passed',
      code: "const { Contract } = require('hotpocket-nodejs-contract');\nconst contract = async (ctx) => ctx;\nnew Contract().init(contract());",
      findings: [{ why: /not given a function/ }],
    },
  ],
});
