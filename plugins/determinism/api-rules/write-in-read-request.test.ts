import { testRule } from '../testing.js';
import { writeInReadRequest } from './write-in-read-request.js';

const fs = "const fs = require('fs');";
const db = "const db = new (require('sqlite3').Database)('app.db');";

testRule(writeInReadRequest, {
  valid: [
    {
      name: 'one SQL helper that only consensus rounds give an insert',
      body: "const run = (sql) => new (require('sqlite3').Database)('a.db').run(sql);\nrun('CREATE TABLE IF NOT EXISTS t (a)');\nif (!ctx.readonly) run('INSERT INTO t VALUES (1)');",
    },
    {
      name: 'after an early return',
      body: `${fs} if (ctx.readonly) return; fs.writeFileSync('a', '1');`,
    },
    {
      name: 'readonly as a parameter',
      body: `${fs} const save = (isQuery) => { if (!isQuery) fs.writeFileSync('a', '1'); }; save(ctx.readonly);`,
    },
    {
      name: 'reads',
      body: `${fs} ${db} fs.readFileSync('a'); fs.openSync('a', 'r'); db.all('SELECT 1');`,
    },
    {
      name: 'set-up that the first round has done',
      body: `${fs} ${db} fs.mkdirSync('data', { recursive: true }); if (!fs.existsSync('a')) fs.writeFileSync('a', ''); db.run('CREATE TABLE IF NOT EXISTS t (n)');`,
    },
  ],
  invalid: [
    {
      name: 'a file',
      body: `${fs} await fs.promises.appendFile('a', '1');`,
      findings: [{ line: 1, severity: 'medium' }],
    },
    {
      name: 'a private log',
      body: `${fs} fs.appendFileSync('../audit.log', '1');`,
      findings: [{ severity: 'medium' }],
    },
    {
      name: 'a row',
      body: `${db} db.run('INSERT INTO t VALUES (1)');`,
      findings: [{ severity: 'medium' }],
    },
    {
      name: 'the config',
      body: 'await ctx.updateConfig(await ctx.getConfig());',
      findings: [{ severity: 'medium' }],
    },
    {
      name: 'the test is the wrong way round',
      body: `${fs} if (ctx.readonly) fs.writeFileSync('a', '1');`,
      findings: [{ severity: 'high' }],
    },
    {
      name: 'caught',
      body: `${fs} try { fs.writeFileSync('a', '1'); } catch {}`,
      findings: [{ severity: 'low' }],
    },
  ],
});
