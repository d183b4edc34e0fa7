import { afterAll, expect, test } from '@jest/globals';
import { connect } from '../../test/mcp.js';
import { generateProject } from './test-support/project.js';

const mcp = await connect();
afterAll(() => mcp.close());

const { files } = await generateProject(mcp, 'escrow');
const seriousIn = async (checker, project) => {
  const { findings } = await mcp.call(checker, { files: project, entry: 'src/index.js' });
  return findings.filter(({ severity }) => severity !== 'low');
};

test.each(['check_determinism', 'check_contract_api'])('%s finds nothing', async (checker) => {
  expect(await seriousIn(checker, files)).toEqual([]);
});

test('a clock in the deciding half would be found', async () => {
  const name = 'src/runtime/xahau/commit.js';
  const changed = files[name].replace('height + settings.expiryLedgers', 'Date.now()');
  expect(await seriousIn('check_determinism', { ...files, [name]: changed })).toContainEqual(
    expect.objectContaining({ rule: 'wall-clock-time', severity: 'high' }),
  );
});
