import { describe, expect, test } from '@jest/globals';
import { startLoopback } from '../../../../test/loopback.js';
import { createEngine } from '../../cluster/create-engine.js';
import { simulate } from '../../index.js';
import {
  contract,
  FORCE_TERMINATE,
  input,
  PING,
  run,
  valuesOf,
} from '../../test-support/contracts.js';

const warm = { executor: 'warm' };

/** Runs each expression as a ledger of its own from the same snapshot, all at once. */
async function evaluate(expressions, options) {
  const source = contract(
    'await send(await eval(`(async () => ${await ctx.users.read(user.inputs[0])})()`));',
    FORCE_TERMINATE,
  );
  const engine = await createEngine({ files: { 'index.js': source }, nodes: 1, ...options });
  try {
    const closed = await Promise.all(
      expressions.map((text) => engine.closeLedger(engine.genesis, { inputs: [input(text)] })),
    );
    const values = closed.map(({ outputs: [first], outcomes: [{ faults }] }) =>
      first ? first.data.value : faults[0].kind,
    );
    return { values, fallback: engine.executor.fallback };
  } finally {
    await engine.close();
  }
}

test('a name is resolved again when the files that decided it change', async () => {
  const write = (name, text) => `fs.writeFileSync('${name}', '${text}')`;
  const steps = [
    write('part.json', '1'),
    write('part.js', 'module.exports = 2'),
    write('part.js', 'module.exports = 3'),
    "fs.rmSync('part.js')",
  ];
  const source = contract(
    "eval(String(await ctx.users.read(user.inputs[0]))); await send(require('./part'));",
  );
  const report = await run(source, {
    ...warm,
    rounds: steps.map((step) => ({ inputs: [input(step)] })),
  });
  expect(report.fallback).toBeUndefined();
  expect(report.rounds.flatMap(valuesOf)).toEqual([1, 2, 3, 1]);
});

describe('nothing outlives a run', () => {
  test('each change is seen by its own run alone', async () => {
    const changes = [
      ['globalThis.kept = 1', 'typeof kept'],
      ['implicit = 1', 'typeof implicit'],
      ['Object.prototype.kept = 1', '({}).kept'],
      ['Array.prototype.at = () => 0', '[5].at(0)'],
      ['delete Array.prototype.flat', 'typeof [].flat'],
      ['delete Object.prototype.__proto__', 'typeof {}.__proto__'],
      ['BigInt.prototype.toJSON = String', 'typeof 1n.toJSON'],
      [
        "Object.defineProperty(String.prototype, 'kept', { value: 1, configurable: true })",
        "''.kept",
      ],
      ['Map.prototype[Symbol.asyncIterator] = 1', 'new Map()[Symbol.asyncIterator]'],
      ['Object.getPrototypeOf([].values()).kept = 1', '[].values().kept'],
      ['Math.random.kept = 1', 'Math.random.kept'],
      ['Date.now = () => 0', 'Date.now() > 0'],
      ['Buffer.prototype.kept = 1', 'Buffer.of().kept'],
      ['globalThis.URL = 1', 'typeof URL'],
      ['Intl.Collator.kept = 1', 'Intl.Collator.kept'],
      ["process.env.KEPT = '1'", 'process.env.KEPT'],
      ["process.on('kept', () => {})", "process.listenerCount('kept')"],
      ['fs.existsSync = () => 1', "fs.existsSync('absent')"],
      ["require('querystring').kept = 1", "require('querystring').kept"],
      ["require('events').prototype.kept = 1", "new (require('events'))().kept"],
      ["require('util').inspect.defaultOptions.depth = 0", "require('util').inspect([[1]])"],
      ['HotPocket.Contract.kept = 1', 'HotPocket.Contract.kept'],
      ["/(kept)/.test('kept')", "RegExp.$1 === 'kept'"],
    ];
    const { values, fallback } = await evaluate(
      changes.flatMap(([change, look]) => [`[${look}]`, `(${change}, [${look}])`, `[${look}]`]),
      warm,
    );
    expect(fallback).toBeUndefined();
    for (const [index, [change]] of changes.entries()) {
      const [before, during, after] = values.slice(index * 3);
      expect([change, during]).not.toEqual([change, before]);
      expect([change, after]).toEqual([change, before]);
    }
  });

  test('nodes that wait for each other keep their own globals', async () => {
    const source = contract(
      `globalThis.mine = Array.prototype.mine = ctx.publicKey;
       let votes = 0;
       const all = new Promise((done) => ctx.unl.onMessage(() => ++votes === 3 && done()));
       await ctx.unl.send('v');
       await all;
       await send([mine === ctx.publicKey, [].mine === ctx.publicKey, ++calls]);`,
      { top: 'let calls = 0;', ...FORCE_TERMINATE },
    );
    const report = await run(source, { ...warm, rounds: [PING, PING] });
    expect(report.fallback).toBeUndefined();
    expect(report.rounds.flatMap(valuesOf)).toEqual([
      [true, true, 1],
      [true, true, 1],
    ]);
  });
});

test('what is modelled gives what a process gives', async () => {
  const all = `[${[
    "require('path').resolve('a') === __dirname + '/a'",
    "[Buffer.of() instanceof Uint8Array, await fs.promises.stat('absent').catch((error) => error instanceof Error)]",
    '[require.main === module, module.id, process.argv[1] === __filename, Object.keys(process.env)]',
    '[Date.now(), Math.random(), performance.now(), crypto.randomUUID(), process.pid]',
    "[new Date('01-02-2030').getTime(), String(new Date(0)), (1234.5).toLocaleString()]",
    "require('bson').serialize({ a: 1n }).toString('hex')",
    "await (async () => require('ripple-keypairs').generateSeed({ entropy: new Uint8Array(16) }))().catch(({ code }) => code)",
    "require('zlib').gzipSync('a').length",
    "fs.readFileSync(require('url').pathToFileURL(__filename)).length",
    "(fs.writeFileSync('a.json', '[1]'), require('./a'))",
    "(fs.writeFileSync('a.json', '[2]'), delete require.cache[require.resolve('./a')], require('./a'))",
    "await (async () => require('./absent'))().catch(({ code }) => code)",
    "Object.keys(await import('hotpocket-nodejs-contract'))",
    "typeof (await import('node:fs/promises')).readFile",
    "await new Promise((done) => { const seen = []; setImmediate(() => done(seen)); queueMicrotask(() => seen.push('task')); process.nextTick(() => seen.push('tick')); })",
    "await new Promise((done) => { process.on('unhandledRejection', done); Promise.reject('lost'); })",
    "await new Promise((done) => { process.on('uncaughtException', done); queueMicrotask(() => { throw 'late'; }); })",
    "await new Promise((done) => process.once('beforeExit', done))",
    "[typeof require('https').request, typeof console.Console, process.stdout.isTTY]",
  ].join(',\n')}]`;
  const [fast, truth] = await Promise.all([
    evaluate([all], warm),
    evaluate([all], { executor: 'process' }),
  ]);
  expect(truth.values[0]).toHaveLength(19);
  expect(fast.values).toEqual(truth.values);
  expect(fast.fallback).toBeUndefined();
});

test('requests are refused as in a process', async () => {
  const server = await startLoopback(() => ({}));
  const source = contract(
    `const failure = (module, ...args) => new Promise((done) => require(module).get(...args).on('error', ({ message }) => done(message)));
     await send(await fetch('${server.url}', { signal: AbortSignal.timeout(50) }).catch(({ name, cause }) => [name, cause.code]));
     await send(await failure('http', '${server.url}', { agent: false, timeout: 5 }));
     await send(await failure('https', { host: 'localhost', port: ${new URL(server.url).port} }));`,
    FORCE_TERMINATE,
  );
  const [fast, truth] = await Promise.all(
    ['warm', 'process'].map((executor) => run(source, { executor, nodes: 1 })),
  ).finally(server.close);
  expect([valuesOf(truth.rounds[0]).length, server.requests]).toEqual([3, []]);
  expect(fast).toEqual({ ...truth, executor: 'warm' });
});

describe('ES modules', () => {
  const files = (first) => ({
    'package.json': '{ "type": "module" }',
    'index.js': `${first}
      import { count, add } from './count.js';
      import { named } from './old.cjs';
      import { v5 } from 'uuid';
      await add();
      new HotPocket.Contract().init(async (ctx) => {
        const value = [count, named, typeof require, typeof v5, import.meta.url.endsWith('/index.js')];
        await ctx.users.list()[0].send({ value });
      });`,
    'count.js': 'export let count = 0; export const add = () => count++;',
    'old.cjs': 'exports.named = 2;',
  });
  const play = (first) =>
    simulate({ files: files(first), rounds: [PING, PING], nodes: 2, ...warm });

  test('run warm, anew in each round', async () => {
    const report = await play("import HotPocket from 'hotpocket-nodejs-contract';");
    expect(report.fallback).toBeUndefined();
    expect(valuesOf(report.rounds[1])).toEqual([[1, 2, 'undefined', 'function', true]]);
  });

  test('fail where Node cannot link them', async () => {
    const report = await play("import { absent } from './old.cjs';");
    expect([report.verdict, report.summary]).toEqual(['failed', expect.stringContaining('absent')]);
  });
});

describe('what is not modelled runs on a process, and the others go on', () => {
  test.each([
    [
      "(() => { try { return fs.opendirSync('.').path; } catch { return 'caught'; } })()",
      '.',
      'fs.opendirSync',
    ],
    ['Object.isFrozen(Object.freeze(Array.prototype))', true, 'Object.freeze'],
    ['{ for (;;); }', 'timeout', 'more than 400 ms'],
    ['{ for (const kept = []; ; ) kept.push(Buffer.alloc(2e7, 1)); }', 'limit', 'MB'],
  ])('%s', async (text, value, reason) => {
    const other = 'Object.isFrozen(Array.prototype)';
    const limits = { timeoutMs: value === 'timeout' ? 400 : 10_000, memoryMb: 150 };
    expect(await evaluate([other, text, other], { ...warm, ...limits })).toEqual({
      values: [false, value, false],
      fallback: expect.stringContaining(reason),
    });
  });

  test('a ledger is run again whole if one node gives way after it has voted', async () => {
    const source = contract(
      `let votes = 0;
       const all = new Promise((done) => ctx.unl.onMessage(() => ++votes === 3 && done()));
       await ctx.unl.send('v');
       if (ctx.publicKey === ctx.unl.list()[1].publicKey) await crypto.subtle.digest('SHA-256', Buffer.of());
       await all;
       await send(votes);`,
      FORCE_TERMINATE,
    );
    const report = await run(source, warm);
    expect(report).toMatchObject({ executor: 'warm', fallback: 'it uses crypto.subtle.digest' });
    expect(valuesOf(report.rounds[0])).toEqual([3]);
  });
});
