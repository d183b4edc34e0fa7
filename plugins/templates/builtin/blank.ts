import { builtinTemplate } from './builtin-template.js';

export const blank = builtinTemplate({
  name: 'blank',
  description: 'A counter and an echo on the shared runtime, to build your own contract on.',
  runtime: 'basic',
  keywords: [
    'blank|empty|minimal|bare|basic|echo|starter contract|project|template|shell|app|dapp',
    'hello world',
    'boilerplate|skeleton|scaffold|barebones|bare-bones',
    'from scratch',
    'clean|blank slate|canvas',
  ],
  hints: [
    'starter|starting-point',
    'echo',
    'counter',
    'minimal|=simplest|=smallest',
    'learn|try|tutorial|beginner|experiment',
    'my own logic|code|commands',
  ],
  stateModel: 'A small JSON document, and keyed collections for whatever grows.',
});
