import { expect, test } from '@jest/globals';
import { findingsOf, testFlows } from '../test-support/verdicts.js';

const open = (file = 'a.db') => `const db = new (require('sqlite3').Database)('${file}');
  const run = (sql, values) => new Promise((done) => db.run(sql, values, done));
  const all = (sql) => new Promise((done) => db.all(sql, (error, rows) => done(rows)));`;
const TABLE = "await run('CREATE TABLE t (a TEXT, at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP)');";
const INSERT = `const insert = (table, row) =>
  run(\`INSERT INTO \${table} (\${Object.keys(row).join(', ')}) VALUES (?)\`, Object.values(row));`;
const using = (code, file) => `${open(file)} ${code}`;

testFlows('SQL', 'high sql-clock-random', {
  diverges: {
    'an update': using("await run(`UPDATE t SET at = datetime('now', '+1 day')`);"),
    'an escaped quote': using("await run('DELETE FROM t WHERE at < date(\\'now\\')');"),
    'a date function with no argument': using("await run('UPDATE t SET at = unixepoch()');"),
    strftime: using("await run(`UPDATE t SET at = strftime('%s', 'now')`);"),
    'rows that are sent': using("await user.send(await all('SELECT a FROM t ORDER BY RANDOM()'));"),
    'a piece of a statement': using(
      "const NOW = 'CURRENT_TIMESTAMP'; await run(`UPDATE t SET at = ${NOW}`);",
    ),
    'a list of statements': using(
      "for (const sql of ['DELETE FROM t', 'UPDATE t SET a = random()']) await run(sql);",
    ),
    "'now' as a bound value": using("await run('UPDATE t SET at = datetime(?)', ['now']);"),
    'a default that an insert leaves out': using(
      `${TABLE} await run('INSERT INTO t (a) VALUES (1)');`,
    ),
    'an insert before the table': using(
      `await run('INSERT OR IGNORE INTO "t" (a) VALUES (1)'); ${TABLE}`,
    ),
    'DEFAULT VALUES': using(`${TABLE} await run('INSERT INTO t DEFAULT VALUES');`),
    'a default in brackets': using(
      "await run(`CREATE TABLE t (a DECIMAL(9, 2), id TEXT DEFAULT (lower(hex(randomblob(8)))))`); await run('INSERT INTO t (a) VALUES (1)');",
    ),
    'a generated insert': using(`${TABLE} ${INSERT} await insert('t', { a: 1 });`),
    'an insert of unknown columns': using(`${TABLE} ${INSERT} await insert(msg.table, msg.row);`),
    'a trigger': using(
      "await run('CREATE TRIGGER g AFTER UPDATE ON t BEGIN UPDATE t SET at = CURRENT_TIMESTAMP; END');",
    ),
    'a prepared statement': using("db.prepare('INSERT INTO t VALUES (random())').run();"),
    'better-sqlite3':
      "require('better-sqlite3')('a.db').prepare('INSERT INTO t VALUES (random())').run();",
    'the sqlite wrapper':
      "const db = await require('sqlite').open({ filename: 'a.db' }); await db.run('UPDATE t SET a = random()');",
    'an unknown driver': "await require('some-orm').connect().query('UPDATE t SET a = random()');",
    'a database in memory that is read': using(
      "await run('INSERT INTO t VALUES (random())'); save(await all('SELECT * FROM t'));",
      ':memory:',
    ),
    'a script': {
      'index.js': using(
        "for (const sql of fs.readFileSync('seed.sql', 'utf8').split(';')) await run(sql);",
      ),
      'seed.sql': 'DELETE FROM t;\nINSERT INTO t VALUES (CURRENT_DATE);',
    },
  },
  agrees: {
    'a date that is spelled out': using(`await run("INSERT INTO t VALUES (date('2030-01-01'))");`),
    'a default that the insert fills': using(
      `${TABLE} await run('INSERT INTO t (a, at) VALUES (1, ?)', [ctx.timestamp]);`,
    ),
    'an insert of every column': using(`${TABLE} await run('INSERT INTO t VALUES (1, 2)');`),
    'an insert into another table': using(
      `${TABLE} await run('INSERT INTO other (a) VALUES (1)');`,
    ),
    'a generated insert that fills it': using(
      `${TABLE} ${INSERT} await insert('t', { a: 1, at: ctx.timestamp });`,
    ),
    'a default in brackets that is filled': using(
      "await run(`CREATE TABLE t (a TEXT, at INT DEFAULT (CAST(strftime('%s', 'now') AS INT)))`); await run('INSERT INTO t (a, at) VALUES (1, 2)');",
    ),
    'a comment and a string': using(
      "await run(`UPDATE t SET a = 'random()' -- not CURRENT_TIMESTAMP`);",
    ),
    'a bound value': using("await run('INSERT INTO t VALUES (?)', ['CURRENT_TIMESTAMP']);"),
    'rows that are logged': using("console.log(await all('SELECT random()'));"),
    'a private database': using(
      "await run('INSERT INTO t VALUES (CURRENT_TIMESTAMP)');",
      '../log.db',
    ),
    'text that is sent': "await user.send('Never write: UPDATE t SET a = random()');",
    'a script that is not run': {
      'index.js': using(''),
      'seed.sql': 'INSERT INTO t VALUES (random());',
    },
  },
});

testFlows('values in SQL', 'high wall-clock-time', {
  diverges: {
    'a parameter': using("await run('INSERT INTO t VALUES (?)', [Date.now()]);"),
    'the text': using('await run(`INSERT INTO t VALUES (${Date.now()})`);'),
    'a query': using('save(await all(`SELECT a FROM t WHERE at < ${Date.now()}`));'),
    'a branch on rows that each collects': using(
      "const rows = []; await new Promise((done) => db.each('SELECT 1', (e, row) => rows.push(row), done)); if (rows[0]) save(Date.now());",
    ),
    'a transaction':
      "const db = require('better-sqlite3')('a.db'); db.transaction((t) => db.prepare('UPDATE t SET a = ?').run(t))(Date.now());",
  },
});

testFlows('statements that overlap', 'high race', {
  diverges: {
    'inserts in a loop': using("for (const a of msg.items) db.run('INSERT INTO t VALUES (?)', a);"),
  },
  agrees: {
    serialize: using(
      "db.serialize(() => { for (const a of msg.items) db.run('INSERT INTO t VALUES (?)', a); });",
    ),
    'one prepared statement': using(
      "const s = db.prepare('INSERT INTO t VALUES (?)'); for (const a of msg.items) s.run(a); s.finalize();",
    ),
    'a statement after exec': using(
      "db.exec('CREATE TABLE t (a)'); await run('INSERT INTO t VALUES (1)');",
    ),
    'a query after serialize': using(
      "db.serialize(() => db.run('DELETE FROM t')); save(await all('SELECT * FROM t'));",
    ),
    'queries side by side': using("save(await Promise.all([all('SELECT 1'), all('SELECT 2')]));"),
  },
});

test('a finding points at the word inside a statement of several lines', async () => {
  const [finding] = await findingsOf(
    using('await run(`UPDATE ${msg.table}\n  SET at = CURRENT_TIME`);'),
  );
  expect(finding).toMatchObject({ line: 4, column: 12, severity: 'high' });
});
