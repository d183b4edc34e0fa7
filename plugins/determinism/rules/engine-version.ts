import { defineRule } from '../rule.js';
import { calls } from './sources.js';

export const engineVersion = defineRule({
  id: 'engine-version',
  severity: 'low',
  why:
    '{{source}} is only approximated by the language, so its last digits can change with the ' +
    'version of Node.js. Nodes on one version agree.',
  fix: 'Compute with BigInt, as in 10n ** 6n, or round the result before it is stored.',
  sources: [
    { hazard: 'power' },
    ...calls([
      'Math.{,a}{sin,cos,tan}{,h}',
      'Math.{atan2,exp,expm1,log,log2,log10,log1p,cbrt,hypot}',
    ]),
    ...calls('zlib.{gzip,deflate,deflateRaw,brotliCompress}{,Sync}', {
      why: '{{source}} gives other bytes on another version of Node.js. Nodes on one version agree.',
      fix: 'Store and hash the uncompressed data, or let the client compress it.',
    }),
  ],
});
