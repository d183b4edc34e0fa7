import { builtinTemplate } from './builtin-template.js';

export const blank = builtinTemplate({
  name: 'blank',
  description: 'A counter and an echo on the shared runtime, to build your own contract on.',
  runtime: 'basic',
  keywords: ['blank|empty|minimal|bare contract|project|template', 'hello world', 'boilerplate'],
  hints: ['starter', 'skeleton', 'scaffold', 'scratch', 'echo', 'counter', 'minimal', 'learn'],
  stateModel: 'One versioned JSON document, state.json, in the shape that you give it.',
});
