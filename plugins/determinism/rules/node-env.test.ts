import { testRule } from '../testing.js';
import { nodeEnv } from './node-env.js';
import { sent } from './test-support/sent.js';

testRule(nodeEnv, {
  valid: [
    { name: 'the agreed environment', body: 'await user.send(process.env.FEE);' },
    { name: 'the agreed arguments', body: 'await user.send(process.argv);' },
    { name: 'a line ending', body: "await user.send('a' + require('os').EOL);" },
  ],
  invalid: [
    {
      name: 'the version of Node.js',
      body: 'await user.send(process.version);',
      findings: [{ severity: 'medium' }],
    },
    {
      name: 'the environment, as a note',
      body: 'await user.send(process.env.HOME);',
      findings: [{ severity: 'low', why: /agreed/ }],
    },
    ...sent('high', [
      "require('os').hostname()",
      "require('os').cpus().length",
      'process.pid',
      'process.memoryUsage().rss',
      'process.uptime()',
    ]),
  ],
});
