import { testRule } from '../testing.js';
import { nplWithoutForceTerminate } from './npl-without-force-terminate.js';

const started = (body, rest = '') =>
  `const contract = async (ctx) => { ${body} };\nnew (require('hotpocket-nodejs-contract').Contract)().init(contract${rest});`;
const LISTENS = 'ctx.unl.onMessage(() => {});';

const pinned = (range) => ({
  name: `a project that asks for ${range}`,
  files: {
    'package.json': JSON.stringify({ dependencies: { 'hotpocket-nodejs-contract': range } }),
    'index.js':
      "new (require('hotpocket-nodejs-contract').Contract)().init(async (ctx) => ctx.unl.onMessage(console.log));",
  },
});

testRule(nplWithoutForceTerminate, {
  valid: [
    pinned('0.5.10'),
    { name: 'forceTerminate', code: started(LISTENS, ", 'json', true") },
    {
      name: 'forceTerminate in a constant',
      code: `const FORCE = true;\n${started(LISTENS, ', undefined, FORCE')}`,
    },
    { name: 'only sending', code: started("await ctx.unl.send('x');") },
    { name: 'a listener in dead code', code: started(`const unused = () => { ${LISTENS} };`) },
  ],
  invalid: [
    { ...pinned('^0.7.4'), findings: [{ line: 1 }] },
    {
      name: 'left out',
      code: started(LISTENS),
      findings: [{ line: 1, severity: 'high', sinkLine: 2 }],
    },
    { name: 'false', code: started(LISTENS, ", 'json', false"), findings: [{ line: 1 }] },
    {
      name: 'in the place of the protocol',
      code: started(LISTENS, ', true'),
      findings: [{ line: 1 }],
    },
    {
      name: 'through a parameter',
      code: started('((unl) => unl.onMessage(() => {}))(ctx.unl);'),
      findings: [{ line: 1 }],
    },
  ],
});
