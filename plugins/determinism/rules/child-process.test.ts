import { testRule } from '../testing.js';
import { childProcess } from './child-process.js';
import { sent } from './test-support/sent.js';

testRule(childProcess, {
  valid: [
    {
      name: 'output that is logged',
      body: "console.log(require('child_process').execSync('df'));",
    },
  ],
  invalid: [
    {
      name: 'a message from a worker',
      body: "const worker = new (require('worker_threads').Worker)('./a.js');\nawait user.send(await new Promise((resolve) => worker.on('message', resolve)));",
      findings: [{ line: 1, severity: 'high' }],
    },
    ...sent('high', [
      "require('child_process').execSync('date')",
      "require('node:child_process').spawnSync('date').stdout",
    ]),
  ],
});
