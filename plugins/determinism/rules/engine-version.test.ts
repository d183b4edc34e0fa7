import { testRule } from '../testing.js';
import { engineVersion } from './engine-version.js';
import { sent } from './test-support/sent.js';

testRule(engineVersion, {
  valid: [
    { name: 'exact arithmetic', body: 'await user.send(Math.sqrt(ctx.lclSeqNo) / 3);' },
    { name: 'a spelled-out power', body: 'await user.send(10 ** 6);' },
  ],
  invalid: [
    ...sent('low', [
      '1.5 ** ctx.lclSeqNo',
      'Math.pow(1.5, ctx.lclSeqNo)',
      'Math.log(ctx.lclSeqNo)',
      "require('zlib').gzipSync('a')",
    ]),
  ],
});
