import { expect, test } from '@jest/globals';
import { connect } from '../../test/mcp.js';

const COMMANDS = [
  ['high', "store.collection('a').set('k', Date.now());"],
  ['high', "store.collection('a').set(String(Math.random()), 1);"],
  ['high', "store.collection('b').get('k').at = process.uptime();"],
  ['high', "const row = {}; store.collection('d').set('k', row); row.at = process.ppid;"],
  ['high', "for (const [, row] of store.collection('e').list()) row.at = process.cpuUsage();"],
  ['high', "if (process.pid % 2) store.collection('c').delete('k');"],
  ['high', "requests.open('w', process.hrtime());"],
  ['low', "console.log(performance.now(), store.collection('a').get('k'));"],
];

test('the checker follows values into the store, and no others', async () => {
  const mcp = await connect();
  const { files } = await mcp.call('generate_contract', { template: 'blank' });
  const lines = COMMANDS.map(([, code], at) => `c${at}: { run({ store, requests }) { ${code} } },`);
  const contract = `module.exports = { version: 1, initialState: () => ({}), commands: {\n${lines.join('\n')}\n} };`;
  const { findings } = await mcp
    .call('check_determinism', { files: { ...files, 'src/contract.js': contract } })
    .finally(() => mcp.close());
  const found = findings.toSorted((a, b) => a.line - b.line);
  expect(found.map(({ file, line, severity }) => [file, line, severity])).toEqual(
    COMMANDS.map(([severity], at) => ['src/contract.js', at + 2, severity]),
  );
});
