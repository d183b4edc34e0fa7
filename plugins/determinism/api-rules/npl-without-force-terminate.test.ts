import { testRule } from '../testing.js';
import { nplWithoutForceTerminate } from './npl-without-force-terminate.js';

const started = (body, rest = '') =>
  `const contract = async (ctx) => { ${body} };\nnew (require('hotpocket-nodejs-contract').Contract)().init(contract${rest});`;
const LISTENS = 'ctx.unl.onMessage(() => {});';

testRule(nplWithoutForceTerminate, {
  valid: [
    { name: 'forceTerminate', code: started(LISTENS, ", 'json', true") },
    {
      name: 'forceTerminate in a constant',
      code: `const FORCE = true;\n${started(LISTENS, ', undefined, FORCE')}`,
    },
    { name: 'only sending', code: started("await ctx.unl.send('x');") },
    { name: 'a listener in dead code', code: started(`const unused = () => { ${LISTENS} };`) },
  ],
  invalid: [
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
