import { afterAll, expect, test } from '@jest/globals';
import { connect } from '../../../test/mcp.js';

const mcp = await connect();
afterAll(() => mcp.close());

test('gives the five stages in order, and says that it does not analyse the Hook', async () => {
  const result = await mcp.call('check_hook_compat', { involves_hook: true, what: 'a cap' });
  expect(result.workflow).toEqual([
    expect.stringMatching(/^Write.*xahc build/),
    expect.stringMatching(/^Simulate.*xahau-mcp/),
    expect.stringMatching(/^Prove.*xahc-prover.*--invariant/),
    expect.stringMatching(/^Install.*xahc install-tx/),
    expect.stringMatching(/^Watch.*xahc-watch/),
  ]);
  expect(result).toMatchObject({
    involvesHook: true,
    note: expect.stringContaining('does not analyse the Hook'),
    repos: {
      write: 'github.com/Hugegreencandle/xahc',
      simulate: 'github.com/Hugegreencandle/xahau-mcp',
      prove: 'github.com/Hugegreencandle/xahc-prover',
    },
  });
});

test('gives one entry when there is no Hook', async () => {
  const result = await mcp.call('check_hook_compat', { involves_hook: 'false' });
  expect(result).toMatchObject({ involvesHook: false, workflow: [expect.any(String)] });
});

test('does not guess whether there is a Hook', async () => {
  expect(await mcp.callForError('check_hook_compat', {})).toContain('involves_hook');
});
