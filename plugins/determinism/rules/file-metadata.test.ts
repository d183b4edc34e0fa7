import { testRule } from '../testing.js';
import { fileMetadata } from './file-metadata.js';
import { sent } from './test-support/sent.js';

testRule(fileMetadata, {
  valid: [
    { name: 'the size', body: "await user.send(require('fs').statSync('a').size);" },
    { name: 'the kind', body: "await user.send(require('fs').lstatSync('a').isDirectory());" },
  ],
  invalid: [
    ...sent('high', [
      "require('fs').statSync('a').mtimeMs",
      "require('fs').lstatSync('a').birthtime",
      "(await require('fs/promises').stat('a')).ino",
      "require('fs').statfsSync('.').bfree",
    ]),
  ],
});
