import { testRule } from '../testing.js';
import { childProcess } from './child-process.js';
import { sent } from './test-support/sent.js';

testRule(childProcess, {
  valid: [
    {
      name: 'output that is logged',
      body: "console.log(require('child_process').execSync('df'));",
    },
    {
      name: 'any command in a read request',
      body: "if (ctx.readonly) require('child_process').execSync('./report.sh');",
    },
  ],
  invalid: [
    ...['echo a > at.txt', 'ls; touch a', './upgrade.sh', 'cp -r ../backup .'].map((command) => ({
      name: `${command}, which may write to state`,
      body: `require('child_process').execSync('${command}');`,
      findings: [{ line: 1, severity: 'medium' }],
    })),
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
