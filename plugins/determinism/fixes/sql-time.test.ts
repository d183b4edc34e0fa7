import { contract, testFixes } from './test-support/fixing.js';

const OPEN = "const db = require('better-sqlite3')('a.db');";
const NOW = "'${new Date(ctx.timestamp).toISOString()}'";

testFixes("SQL's clock", {
  fixes: {
    now: [
      `${OPEN} db.exec("UPDATE t SET at = datetime('now', '+1 day')");`,
      `\`UPDATE t SET at = datetime(${NOW}, '+1 day')\``,
    ],
    'two in one statement': [
      `${OPEN} db.exec('UPDATE t SET a = CURRENT_DATE, b = unixepoch()');`,
      `a = date(${NOW}), b = unixepoch(${NOW})\``,
    ],
    'escaped quotes': [
      `${OPEN} db.exec('UPDATE t SET at = date(\\'now\\')');`,
      `at = date(${NOW})\``,
    ],
    'local time': [
      `${OPEN} db.exec(\`UPDATE t SET at = datetime('now', 'localtime')\`);`,
      `datetime(${NOW})\``,
    ],
    'a constant of the module': [
      [`${OPEN} db.exec(TOUCH);`, "const TOUCH = 'UPDATE t SET at = CURRENT_TIMESTAMP';"],
      'TOUCH = (ctx) => `UPDATE t SET at = datetime(',
      'db.exec(TOUCH(ctx))',
    ],
    'the defaults of columns, in a .sql file': [
      {
        'index.js': contract(
          `${OPEN} db.exec(fs.readFileSync('schema.sql', 'utf8')); db.prepare('INSERT INTO t (n) VALUES (abs(?))').run(1);`,
        ),
        'schema.sql':
          "CREATE TABLE t (\n  n INTEGER,\n  made VARCHAR(30) NOT NULL DEFAULT CURRENT_TIMESTAMP,\n  day REAL DEFAULT (julianday('now'))\n);",
      },
      `(n, made, day) VALUES (abs(?), datetime(${NOW}), julianday(${NOW}))`,
    ],
  },
  leaves: {
    'a trigger, which would keep the time of its making': [
      `${OPEN} db.exec('CREATE TRIGGER x AFTER INSERT ON t BEGIN UPDATE t SET at = CURRENT_TIMESTAMP; END');`,
    ],
    randomness: [`${OPEN} db.exec('INSERT INTO t VALUES (randomblob(8))');`],
  },
});
