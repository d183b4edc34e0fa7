import { testRule } from '../testing.js';
import { installPath } from './install-path.js';
import { sent } from './test-support/sent.js';

testRule(installPath, {
  valid: [
    {
      name: 'a path that opens a file',
      body: "await user.send(require('fs').readFileSync(__dirname + '/a.json'));",
    },
    { name: 'the message of an error', body: "await user.send(new Error('refused').message);" },
  ],
  invalid: [
    ...sent('high', [
      '__dirname',
      'process.cwd()',
      "new Error('refused').stack",
      "require('path').resolve('a')",
    ]),
  ],
});
