import { testRule } from '../testing.js';
import { filesystem } from './filesystem.js';
import { sent } from './test-support/sent.js';

testRule(filesystem, {
  valid: [
    {
      name: 'a file in state',
      body: "await user.send(require('fs').readFileSync('data/a.json'));",
    },
    {
      name: 'the agreed config',
      body: "await user.send(require('fs').readFileSync('../patch.cfg'));",
    },
    { name: 'a private write', body: "require('fs').writeFileSync('../a.log', 'a');" },
  ],
  invalid: [
    ...sent('high', [
      "require('fs').readFileSync('../a.key')",
      "require('fs').existsSync('/etc/a')",
      "await require('fs/promises').readFile(require('path').join(__dirname, '..', 'a'))",
    ]),
  ],
});
