import { describe, expect, test } from '@jest/globals';
import { check } from '../check.js';
import { flowRules } from '../rules/index.js';
import { contract, findingsOf, verdictsOf } from './test-support/verdicts.js';

const checked = (source) => check({ source }, flowRules);
const graded = ({ findings }) => findings.map(({ severity, rule }) => `${severity} ${rule}`);

describe('in a whole contract', () => {
  test.each([
    ['reaches state', 'save(Date.now());', 'high', /reaches a write to state/],
    ['steers an output', 'if (Date.now() > 1) await user.send(1);', 'high', /decides whether/],
    ['goes into a package', "require('left-pad')(Date.now());", 'medium', /left-pad, which cannot/],
    ['goes into a missing file', "require('./db').put({ t: Date.now() });", 'medium', /cannot be/],
    ['goes into a global', 'record(Date.now());', 'medium', /record, which cannot/],
    ['goes into a method of data', 'msg.store(Date.now());', 'medium', /cannot be analysed/],
    ['goes into a method that was not found', '({}).store(Date.now());', 'medium', /cannot be/],
    ['comes back from a package', "save(require('left-pad')(Date.now()));", 'high', /reaches/],
    ['is logged', 'console.log(Date.now());', 'low', /harmless: it goes to a log/],
    ['is sent over NPL', 'await ctx.unl.send(`${Date.now()}`);', 'low', /an NPL message/],
    ['is kept privately', "fs.writeFileSync('../t', `${Date.now()}`);", 'low', /a private file/],
    ['is in a read request', 'if (ctx.readonly) await user.send(Date.now());', 'low', /harmless/],
    ['is in dead code', 'function unused() { save(Date.now()); }', 'low', /harmless/],
    ['is never used', 'const t = Date.now();', 'low', /harmless/],
  ])('a clock that %s', async (_, body, severity, why) => {
    const clocks = (await findingsOf(body)).filter(({ rule }) => rule === 'wall-clock-time');
    expect(clocks).toMatchObject([{ severity, why: expect.stringMatching(why) }]);
  });

  test('one source with many uses is one finding, as grave as the worst use', async () => {
    const body = 'const t = Date.now(); console.log(t); record(t); save(t); await user.send(t);';
    expect((await findingsOf(body)).map(({ severity }) => severity)).toEqual(['high']);
  });

  test('a value that is read back from a private file is traced to both places', async () => {
    const body = "fs.writeFileSync('../t', `${Date.now()}`); save(fs.readFileSync('../t'));";
    expect((await verdictsOf(body)).sort()).toEqual(['high filesystem', 'high wall-clock-time']);
  });

  test.each([
    'eval(msg.code);',
    'new Function(msg.code)();',
    "require('vm').runInThisContext(msg.code);",
    'require(msg.name);',
  ])('%s is not called clean', async (body) => {
    expect(await verdictsOf(body)).toEqual(['medium unanalysed-code']);
  });

  test('a trace names each step from the source to the sink', async () => {
    const [{ trace }] = await findingsOf({
      'index.js': "\nconst reply = require('./a')();\nawait user.send(reply);",
      'a.js': 'module.exports = () => {\n  const t = Date.now();\n  return { t };\n};',
    });
    expect(trace.map(({ file, line }) => `${file}:${line}`)).toEqual([
      'a.js:2',
      'a.js:2',
      'a.js:3',
      'index.js:3',
    ]);
  });
});

describe('in a fragment, what is not known is not downgraded', () => {
  test.each([
    'const t = Date.now();',
    'Date.now();',
    'function stamp() { return Date.now(); }',
    'export const stamp = (record) => { record.at = Date.now(); };',
    'class Service { async add(row) { await this.db.insert({ ...row, at: Date.now() }); } }',
    'class Row { at = Date.now(); }',
    'const DEBUG = false; function f(out) { if (DEBUG) out(Date.now()); }',
    'const t = Date.now(); console.log(t); module.exports = { t };',
    'function isLate(deadline) { if (Date.now() > deadline) throw new Error("late"); }',
    'module.exports = (sendOutput) => { if (Date.now() % 2) sendOutput(1); };',
    'if (Date.now() > deadline) release();',
  ])('%s', async (source) => {
    expect(graded(await checked(source))).toEqual(['high wall-clock-time']);
  });

  test('ctx is known by its name', async () => {
    const source = 'async function f(ctx, user) { await user.send(ctx.publicKey); }';
    expect(graded(await checked(source))).toEqual(['high node-identity']);
  });

  test('init is known without its import', async () => {
    const source =
      'new HotPocket.Contract().init(async (c) => { await c.users.list()[0].send(c.publicKey); });';
    expect(graded(await checked(source))).toEqual(['high node-identity']);
  });

  test('a statement that nothing is seen to run counts', async () => {
    const source = "const sql = 'UPDATE t SET at = CURRENT_TIMESTAMP';";
    expect(graded(await checked(source))).toEqual(['high sql-clock-random']);
  });

  test.each([
    'console.log(Date.now());',
    'async function f(ctx, user) { if (ctx.readonly) await user.send(Date.now()); }',
  ])('%s is still harmless', async (source) => {
    expect(graded(await checked(source))).toEqual(['low wall-clock-time']);
  });
});

describe('source that does not parse', () => {
  test.each([
    ['a stray token', 'const a = = 1;\nsave(Date.now());'],
    ['an open string', "const a = 'open;\nsave(Date.now());"],
    ['an open call', 'console.log(1,\nconst b = 2; save(Date.now());'],
    ['the line of the source itself', '\nsave(Date.now() +* 2);'],
  ])('%s is reported, and so is the clock', async (_, body) => {
    const { findings } = await checked(contract(body));
    expect(findings).toContainEqual(
      expect.objectContaining({ rule: 'parse-error', severity: 'high' }),
    );
    expect(findings).toContainEqual(
      expect.objectContaining({ rule: 'wall-clock-time', severity: 'high', line: 2 }),
    );
  });

  test('a damaged file leaves a harmless source in a whole one harmless', async () => {
    const project = { 'index.js': "require('./a'); console.log(Date.now());", 'a.js': 'a = = 1;' };
    expect(await verdictsOf(project)).toEqual(['high parse-error']);
  });
});

describe('code that would take for ever to run in full', () => {
  const times = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join('\n');

  test.each([
    [
      'calls that double forty times',
      `${times(40, (n) => `function f${n}(x) { return f${n + 1}(x) + f${n + 1}(x); }`)}
       function f40(x) { return x; } save(f0(Date.now()));`,
    ],
    [
      'forty nested loops',
      `${times(40, (n) => `let a${n} = [], b${n}; for (const x of msg.l) { b${n} = a${n}; a${n} = { x, b${n} };`)}
       save(Date.now()); ${'}'.repeat(40)}`,
    ],
  ])('%s: the flow is found, and the summary admits the shortcut', async (_, body) => {
    const result = await checked(contract(body));
    expect(graded(result)).toEqual(['high wall-clock-time']);
    expect(result.summary).toContain('a flow may be missed');
  });

  test('objects, getters and promises that hold themselves', async () => {
    const body = `const a = {}; a.a = a; Object.setPrototypeOf(a, a); save(a);
      const o = { get g() { return this.g; }, toJSON: () => o, toString: () => \`\${o}\` }; save([o, o.g, \`\${o}\`]);
      const p = new Promise((resolve) => setTimeout(() => resolve(p))); await p; save(Date.now());`;
    expect(await verdictsOf(body)).toEqual(['high wall-clock-time']);
  });
});
