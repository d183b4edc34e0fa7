import { testRule } from '../testing.js';
import { sqlClockRandom } from './sql-clock-random.js';

testRule(sqlClockRandom, {
  valid: [
    {
      name: 'a default that no insert uses',
      body: "const db = new (require('sqlite3').Database)('a.db');\ndb.run('CREATE TABLE t (a, at DEFAULT CURRENT_TIMESTAMP)');\ndb.run('INSERT INTO t (a, at) VALUES (1, ?)', ctx.timestamp);",
    },
    { name: 'words in a reply', body: "await user.send('Avoid random() and CURRENT_TIMESTAMP');" },
  ],
  invalid: [
    {
      name: 'a default that an insert uses',
      body: "const db = new (require('sqlite3').Database)('a.db');\ndb.run('CREATE TABLE t (a, at DEFAULT CURRENT_TIMESTAMP)');\ndb.run('INSERT INTO t (a) VALUES (1)');",
      findings: [{ line: 2, sinkLine: 3, severity: 'high' }],
    },
    {
      name: 'a random key',
      body: "const db = new (require('sqlite3').Database)('a.db');\ndb.run('INSERT INTO t VALUES (hex(randomblob(8)))');",
      findings: [{ line: 2 }],
    },
  ],
});
