import { afterAll, describe, expect, test } from '@jest/globals';
import { connect } from '../../test/mcp.js';
import { generateProject } from './test-support/project.js';

// The bundle is the same for all five. These two have the most that it feeds.
const TEMPLATES = ['escrow', 'payment_splitter'];

const mcp = await connect();
afterAll(() => mcp.close());

describe.each(['check_determinism', 'check_contract_api'])('%s', (checker) => {
  test.each(TEMPLATES)('finds only the wait for NPL in %s with settlement', async (name) => {
    const { files } = await generateProject(mcp, name);
    const { findings } = await mcp.call(checker, { files, entry: 'src/index.js' });
    expect(findings.filter(({ severity }) => severity !== 'low')).toMatchObject(
      checker === 'check_determinism'
        ? [{ rule: 'npl-timeout', severity: 'high', file: 'xahau/board.js' }]
        : [],
    );
  });
});

test('a node that trusted its own server would be found', async () => {
  const { files } = await generateProject(mcp, 'escrow');
  files['xahau/settle.js'] = files['xahau/settle.js'].replace(
    'planRound(round, reports, quorums.witnesses)',
    'planRound(round, [(await looking).report], 1)',
  );
  const { findings } = await mcp.call('check_determinism', { files, entry: 'src/index.js' });
  expect(findings).toContainEqual(
    expect.objectContaining({ rule: 'network-io', severity: 'high' }),
  );
});
