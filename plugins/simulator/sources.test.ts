import { describe, expect, test } from '@jest/globals';
import { describeWithSqlite, NATIVE_MODULES } from '../../test/sqlite.js';
import { simulate } from './index.js';
import {
  contract,
  FORCE_TERMINATE,
  kindsOf,
  markedLine,
  PING,
  run,
  valuesOf,
} from './test-support/contracts.js';

const SLEEP = 'const sleep = (ms) => new Promise((done) => setTimeout(done, ms));';

async function expectCause(source, body, options = {}) {
  const text = contract(body.includes('\n') ? body : `${body} // here`, {
    top: SLEEP,
    ...FORCE_TERMINATE,
  });
  const { summary, divergence } = await run(text, options);
  expect(divergence?.causes ?? summary).toContainEqual(
    expect.objectContaining({ source, file: 'index.js', line: markedLine(text) }),
  );
  return divergence;
}

describe('one round is enough to catch and locate', () => {
  test.each([
    ['clock', 'await send(performance.timeOrigin);'],
    ['clock', 'await send(process.hrtime(process.hrtime()));'],
    ['clock', 'await send(Date.now() % 2);'],
    ['clock', 'await send(new Date().getUTCFullYear());'],
    ['clock', "await send(new Intl.DateTimeFormat('en', { timeZone: 'UTC' }).format());"],
    ['clock', 'await send(Date.now() > ctx.timestamp + 86400000);'],
    ['clock', 'await send([0, 6].includes(new Date().getUTCDay()));'],
    ['clock', 'await send(Date.now() < ctx.timestamp - 86400000);'],
    ['random', 'await send(Math.floor(Math.random() * 6) === 1);'],
    ['random', 'await send(Math.random() < 0.001);'],
    ['random', "await send(require('crypto').randomBytes(1)[0] % 2);"],
    ['random', 'await send(crypto.getRandomValues(new Uint32Array(1))[0]);'],
    ['random', "await send(await require('util').promisify(require('crypto').randomBytes)(4));"],
    ['random', "await send(require('seedrandom')()());"],
    ['random', "await send(require('crypto').createECDH('secp256k1').generateKeys('hex'));"],
    ['random', "fs.mkdtempSync('job-');"],
    ['time-zone', "await send(Date.parse('2030-01-01T00:00:00'));"],
    ['time-zone', 'await send(new Date(ctx.timestamp).getHours() < 12);'],
    ['locale', 'await send((1234.5).toLocaleString());'],
    ['locale', "await send('i'.toLocaleUpperCase());"],
    ['locale', "await send(['ä', 'z'].sort(new Intl.Collator().compare));"],
    ['host', 'await send(process.pid);'],
    ['host', 'await send(process.memoryUsage().heapUsed);'],
    ['host', "await send(require('os').cpus().length > 4);"],
    ['host', "await send(require('os').freemem() < 2 ** 24);"],
    [
      'install-path',
      "await send(await fs.promises.readFile(__dirname + '/absent').catch(String));",
    ],
    ['install-path', 'await send(process.cwd().length);'],
    ['active-on', 'await send(ctx.timestamp - ctx.unl.list()[0].activeOn < 60000);'],
    [
      'active-on',
      'await send(ctx.unl.list().sort((a, b) => b.activeOn - a.activeOn)[0].publicKey);',
    ],
    ['node-identity', 'await send({ ...ctx }.publicKey);'],
    ['file-metadata', "await send(fs.statSync('index.js').ino);"],
    [
      'file-metadata',
      "const stats = fs.statSync('index.js');\nawait send(ctx.timestamp - stats.mtimeMs > 3600000); // here",
    ],
    [
      'directory-order',
      "fs.writeFileSync('b', ''); await send(fs.opendirSync('.').readSync().name);",
    ],
    ['io-timing', 'await Promise.all([send(1), send(2)]);'],
    [
      'io-timing',
      "await send(await Promise.race(['a', 'b'].map((text) => require('util').promisify(require('zlib').gzip)(text))));",
    ],
    [
      'io-timing',
      "const read = fs.promises.readFile('index.js', 'utf8');\nawait send(await Promise.race([read, sleep(5)])); // here",
    ],
    [
      'io-timing',
      "['a', 'b'].forEach(async (name) => { // here\nawait fs.promises.appendFile('log', name);\n});\nawait sleep(500);",
    ],
  ])('%s: %s', (source, body) => expectCause(source, body));

  test('a private file that is read back', () =>
    expectCause('private-file', "await send(fs.readFileSync('../fee', 'utf8'));", {
      privateFiles: [
        { path: 'fee', content: '1' },
        { path: 'fee', content: '2', nodes: [2] },
      ],
    }));

  test.each([2, 3])('a coin flip splits two nodes with seed %i', (seed) =>
    expectCause('random', 'await send(Math.random() > 0.5);', { seed, nodes: 2 }),
  );
});

test('locates a named import of the pid', async () => {
  const source =
    "import fs from 'fs';\nimport { pid } from 'process';\nfs.writeFileSync('a', `${pid}`);";
  const { divergence } = await simulate({ files: { 'index.mjs': source }, rounds: [PING] });
  expect(divergence.causes).toMatchObject([{ source: 'host', line: 2 }, { line: 3 }]);
});

test('says when only a less likely host differed', async () => {
  const { explanation } = await expectCause(
    'clock',
    'await send(new Date().getUTCFullYear() > 2026);',
  );
  expect(explanation).toContain('Node 3 differed only when run again');
});

test("a leader's own copy of the value that it sends is no divergence", async () => {
  const body = `const heard = new Promise((done) => ctx.unl.onMessage((_, data) => done(String(data))));
    const mine = ctx.publicKey === ctx.unl.list().at(-1).publicKey && String(new Date(0));
    if (mine) await ctx.unl.send(mine);
    await send(mine || (await heard));`;
  expect((await run(contract(body, FORCE_TERMINATE))).verdict).toBe('agreed');
});

test('names only the lines that matter, of sources that are also logged', async () => {
  const { causes } = await expectCause(
    'clock',
    `console.log(Date.now(), Math.random(), process.pid);
     await send(Date.now()); // here
     console.log(new Date());`,
  );
  expect(causes).toEqual([
    expect.objectContaining({ confirmed: true, code: 'await send(Date.now()); // here' }),
  ]);
});

test('names both causes of a result that needs the two at once', async () => {
  const body = 'await send(Date.now() - ctx.timestamp > 2500 && process.getuid() === 1001);';
  const { divergence } = await run(contract(body));
  expect(divergence.causes.map(({ source }) => source).sort()).toEqual(['clock', 'host']);
});

test('the same seed gives the same run, and another seed another', async () => {
  const source = contract(
    "await send([Date.now(), Math.random(), require('crypto').randomUUID(), ctx.publicKey, ctx.lclHash]);",
  );
  const first = await run(source, { seed: 5 });
  expect(await run(source, { seed: 5 })).toEqual(first);
  expect((await run(source, { seed: 6 })).divergence.diff).not.toBe(first.divergence.diff);
});

describe('stays agreed', () => {
  test.each([
    [
      'a zone that the contract pins',
      "process.env.TZ = 'UTC'; await send(new Date(0).getHours());",
      0,
    ],
    [
      'a named locale and zone',
      "await send(new Date(0).toLocaleDateString('en-GB', { timeZone: 'UTC' }));",
      '01/01/1970',
    ],
    ['the size of a file', "fs.writeFileSync('a', 'abc'); await send(fs.statSync('a').size);", 3],
    [
      'a subclass of Date',
      'class Day extends Date {} await send([new Day(0) instanceof Day, new Date(0).constructor === Date]);',
      [true, true],
    ],
    [
      'a generous timeout',
      "await send(await Promise.race([fs.promises.access('.').then(() => 'read'), sleep(1000)]));",
      'read',
    ],
    [
      'a timeout around slow native work',
      "await send(await Promise.race([new Promise((done) => require('crypto').pbkdf2('a', 'b', 1e5, 8, 'sha512', () => done('hashed'))), sleep(1000)]));",
      'hashed',
    ],
    [
      'a wait of minutes',
      "await require('timers/promises').setTimeout(200000); await send('awake');",
      'awake',
    ],
    [
      'a busy wait',
      "const end = Date.now() + 50; while (Date.now() < end); await send('done');",
      'done',
    ],
    [
      'an interval that is cleared',
      'let n = 0; await new Promise((done) => { const id = setInterval(() => ++n === 3 && done(clearInterval(+id)), 10); }); await send(n);',
      3,
    ],
    [
      'streams',
      "await require('stream/promises').pipeline(fs.createReadStream('index.js'), fs.createWriteStream('copy')); await send(fs.existsSync('copy'));",
      true,
    ],
    [
      'an atomic write',
      "const file = await fs.promises.open('t', 'w'); await file.write('x'); await file.sync(); await file.chmod(0o600); await file.close(); await fs.promises.rename('t', 'u'); await send(fs.statSync('u').mode & 0o777);",
      0o600,
    ],
    [
      'copying and removing folders',
      "await fs.promises.mkdir('a/b', { recursive: true }); await fs.promises.cp('a', 'c', { recursive: true }); await fs.promises.rm('a', { recursive: true }); await send(fs.readdirSync('c'));",
      ['b'],
    ],
    [
      'async context',
      "const store = new (require('async_hooks').AsyncLocalStorage)(); await send(await store.run(7, () => new Promise((done) => setTimeout(() => done(store.getStore())))));",
      7,
    ],
  ])('%s', async (_, body, value) => {
    const report = await run(contract(body, { top: SLEEP, ...FORCE_TERMINATE }));
    expect([report.verdict, report.problems, valuesOf(report.rounds[0])]).toEqual([
      'agreed',
      [],
      [value],
    ]);
  });
});

describeWithSqlite('SQLite, which reads the real clock', () => {
  const query = (sql) =>
    `const db = new (require('sqlite3').Database)(':memory:');
     await send(await new Promise((done) => db.get(
       "${sql}", // here
       (error, row) => done(error ?? row))));`;
  const options = { moduleFolders: [NATIVE_MODULES] };

  test.each([
    ['sql', "SELECT strftime('%s', 'now') AS at"],
    ['time-zone', "SELECT datetime(0, 'unixepoch', 'localtime') AS at"],
  ])('%s: %s', (source, sql) => expectCause(source, query(sql), options));

  test('a draw between two values is caught', async () => {
    await expectCause('sql', query('SELECT random() > 0 AS flip'), {
      ...options,
      rounds: [PING, PING],
    });
  });

  test('a column default makes the database files differ', async () => {
    const body = `const db = new (require('sqlite3').Database)('app.db');
      await new Promise((done) => db.exec('CREATE TABLE t (at DEFAULT CURRENT_TIMESTAMP); INSERT INTO t DEFAULT VALUES', done)); // here
      await new Promise((done) => db.close(done));`;
    const { effect, diff } = await expectCause('sql', body, options);
    expect([effect, diff]).toEqual(['healed', expect.stringContaining(': app.db')]);
  });

  const TABLE = `const db = new (require('sqlite3').verbose().Database)('app.db');
    await new Promise((done) => db.exec('CREATE TABLE t (n)', done));
    const insert = (row, done) => db.run('INSERT INTO t VALUES (?)', row, done); // here
    const close = () => new Promise((done) => db.close(done));`;

  test.each([
    'insert([1]); insert([2]); await close();',
    'await Promise.all([1, 2].map((n) => new Promise((done) => insert([n], done))));',
    'db.serialize(); db.parallelize(() => [1, 2].forEach((n) => insert([n]))); await close();',
  ])('statements that overlap race: %s', (body) =>
    expectCause('io-timing', `${TABLE}\n${body}`, options),
  );

  test('statements that are serialised, awaited or fenced keep their order', async () => {
    const body = `${TABLE}
      const row = [1];
      insert(row);
      row[0] = 0;
      db.exec('INSERT INTO t VALUES (2)');
      db.serialize(() => [3, 4].forEach((n) => insert([n])));
      await new Promise((done) => insert([5], done));
      await send(await new Promise((done) => db.get('SELECT group_concat(n) AS list FROM t', (_, { list }) => done(list))));
      await close();`;
    const { verdict, rounds } = await run(contract(body), options);
    expect([verdict, valuesOf(rounds[0])]).toEqual(['agreed', ['1,2,3,4,5']]);
  });

  test('says that it cannot move the date', async () => {
    const report = await run(contract(query("SELECT length(date('now')) AS size")), {
      ...options,
      rounds: [PING],
    });
    expect([report.verdict, kindsOf(report)]).toEqual(['inconclusive', ['unverified-sql']]);
  });
});
