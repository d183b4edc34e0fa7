import { afterAll, expect, test } from '@jest/globals';
import { simulate } from '../../simulator.js';
import { connect } from '../../test/mcp.js';

const mcp = await connect();
afterAll(() => mcp.close());

test("SQLite's own clock and seed are the same on every node", async () => {
  const { files } = await mcp.call('generate_contract', { template: 'sqlite' });
  const command = `commands: {
    probe: {
      run({ db, timestamp }) {
        db.run('CREATE TABLE ids (id INTEGER PRIMARY KEY)');
        db.run('INSERT INTO ids VALUES (9223372036854775807), (NULL)');
        const { now } = db.get("SELECT unixepoch('now') AS now");
        return { drift: now - Math.floor(timestamp / 1000), rows: db.all('SELECT 1 FROM ids').length };
      },
    },`;
  const report = await simulate({
    files: {
      ...files,
      'src/contract.js': files['src/contract.js'].replace('commands: {', command),
    },
    rounds: [{ inputs: [{ user: 'ann', data: { cmd: 'probe' } }] }],
    executor: 'warm',
  });
  expect(report.divergence).toBeUndefined();
  expect(report.rounds[0].outputs[0].data).toMatchObject({ ok: true, drift: 0, rows: 2 });
});
