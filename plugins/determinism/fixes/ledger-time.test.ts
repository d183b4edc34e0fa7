import { contract, testFixes } from './test-support/fixing.js';

const INIT = "new (require('hotpocket-nodejs-contract').Contract)().init";
const whole = (text) => ({ 'index.js': text });

testFixes('the clock', {
  fixes: {
    'Date.now': ['save({ at: Date.now() + 1 });', 'save({ at: ctx.timestamp + 1 });'],
    'new Date': ['save(new Date().toISOString());', 'new Date(ctx.timestamp).toISOString()'],
    'Date as a function': ['save(`${Date()}`);', '`${new Date(ctx.timestamp).toUTCString()}`'],
    'new Date with no parentheses': ['save(+new Date);', '+new Date(ctx.timestamp)'],
    'an alias': ['const { now } = Date; save(now());', 'save(ctx.timestamp)'],
    moment: ["save(require('moment').utc().toISOString());", '.utc(ctx.timestamp)'],
    'the local hour of the clock': [
      'save(new Date().getHours());',
      'new Date(ctx.timestamp).getUTCHours()',
    ],
    'only where it is harmful': [
      'console.log(Date.now()); save(Date.now());',
      'log(Date.now()); save(ctx.timestamp)',
    ],
    'the expiry of a token': [
      'const token = { expires: Date.now() + 9 }; save(token);',
      'expires: ctx.timestamp + 9',
    ],
    'a deadline that a read request tests too': [
      whole(
        `${INIT}(async (ctx) => { for (const u of ctx.users.list()) await u.send({ open: Date.now() < 9 }); });`,
      ),
      '(ctx.readonly ? Date.now() : ctx.timestamp) < 9',
    ],
  },
  suggests: {
    'an id': ['save({ id: Date.now() });', 'id: ctx.timestamp'],
    'the name of a file': ["fs.writeFileSync(`${Date.now()}.txt`, '');", '${ctx.timestamp}.txt'],
    'a constant of the module': [
      ['save({ started });', 'const started = Date.now();'],
      'let startedValue;\nconst started = () => (startedValue ??= ',
      'save({ started: started() })',
    ],
    'a property of the module': [
      ['save(info.at);', 'const info = { at: Date.now() };'],
      '{ get at() { return ',
    ],
    'how late the node is': [
      'save(Date.now() - ctx.timestamp > 9);',
      'ctx.timestamp - ctx.timestamp',
    ],
    'a stopwatch': ['save(String(process.hrtime.bigint()));', 'BigInt(ctx.timestamp) * 1000000n'],
    'a value for unknown code': ["require('unknown').put(Date.now());", 'put(ctx.timestamp)'],
  },
  leaves: {
    'a loop that waits for it': [
      'let n = 0; const end = Date.now() + 5; while (Date.now() < end) n++; save(n);',
      /never end/,
    ],
    'the same through a helper': [
      'let n = 0; const now = () => Date.now(); for (;;) { if (now() > msg.end) break; n++; } save(n);',
      /never end/,
    ],
    'a draw for money': ['msg.balance += Date.now() % 2 ? msg.bet : 0; save(msg);', /money/],
    'a password': ['save({ password: Date.now().toString(36) });', /password/],
    'what a module uses as it loads': [
      ['save(copy);', 'const started = Date.now(); const copy = [started];'],
    ],
    'a property that is read as a module loads': [
      ['save(at);', 'const info = { at: Date.now() }; const { at } = info;'],
    ],
    'a call that may also be something else': [
      'const now = msg.a ? Date.now : () => 1; save(now());',
    ],
  },
});

testFixes('where ctx is not in scope', {
  fixes: {
    'two calls down, across files': [
      {
        'index.js': contract("save(require('./order').make('a'));"),
        'order.js':
          "const { now } = require('./clock');\nexports.make = (name, note) => ({ name, note, at: now() });",
        'clock.js': 'function now() {\n  return Date.now();\n}\nmodule.exports = { now };',
      },
      "make('a', undefined, ctx)",
      '(name, note, ctx) => ({ name, note, at: now(ctx) })',
      'function now(ctx) {\n  return ctx.timestamp;',
    ],
    'an arrow with a bare parameter': [
      ['save(after(1));', 'const after = ms => Date.now() + ms;'],
      '(ms, ctx) => ctx.timestamp + ms',
    ],
    recursion: [
      ['save(at(3));', 'function at(n) { return n ? at(n - 1) : Date.now(); }'],
      'at(n - 1, ctx) : ctx.timestamp',
    ],
    'a constructor': [
      ['save(new Note());', 'class Note { constructor() { this.at = Date.now(); } }'],
      'new Note(ctx)',
    ],
    'held by this': [
      [
        'save(new A(ctx).at());',
        'class A { #c; constructor(c) { this.#c = c; } at() { return Date.now(); } }',
      ],
      'return this.#c.timestamp',
    ],
    'held by an argument': [
      ['save(at({ round: ctx }));', 'const at = (env) => Date.now();'],
      '=> env.round.timestamp',
    ],
    'hidden by another ctx': [
      ['save(at({}));', 'const at = (ctx) => Date.now();'],
      '(ctx, ledgerCtx) => ledgerCtx.timestamp',
    ],
    'a getter': [
      ['save(clock.at);', 'const clock = { get at() { return Date.now(); } };'],
      '=> {\n  globalThis.hotPocketCtx = ctx;\n  if',
      'return globalThis.hotPocketCtx.timestamp',
    ],
    'a table of handlers, one of which has a use for the next argument': [
      ['save(on[msg.op](1));', 'const on = { a: (x) => Date.now(), b: (x, y = 2) => y };'],
      'on[msg.op](1))',
    ],
    'a contract that takes ctx apart': [
      whole(
        `${INIT}(async ({ readonly }) => {\n  if (!readonly) require('fs').writeFileSync('a', \`\${Date.now()}\`);\n});`,
      ),
      'async (ctx) => {\n  const { readonly } = ctx;\n',
    ],
    'a TypeScript method behind an interface': [
      {
        'index.ts': contract(
          'save(new A().now());',
          'interface Clock { now(): number } class A implements Clock { now() { return Date.now(); } }',
        ),
      },
      'save(new A().now())',
      '(globalThis as any).hotPocketCtx.timestamp',
    ],
    TypeScript: [
      {
        'index.ts': contract(
          'save(at(1));',
          'function at(ms?: number): number { return Date.now(); }',
        ),
      },
      'at(ms?: number, ctx?: any): number',
    ],
  },
});
