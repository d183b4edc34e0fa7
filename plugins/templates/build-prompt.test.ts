import { expect, test } from '@jest/globals';
import { connect } from '../../test/mcp.js';

async function render(options, args) {
  const { client, close } = await connect(options);
  const { messages } = await client.getPrompt({ name: 'build_dapp', arguments: args });
  const names = (await client.listTools()).tools.map(({ name }) => name);
  await close();
  const { text } = messages[0].content;
  return { text, tools: [...new Set(text.match(/\w+/g))].filter((word) => names.includes(word)) };
}

test('leads through the whole path, in order, with tools that exist', async () => {
  const { text, tools } = await render({ plugins: ['simulator'] }, { use_case: 'a raffle' });
  expect(text).toContain('The idea: a raffle');
  expect(tools.join(' ')).toBe(
    'recommend_pattern list_templates generate_contract check_determinism check_contract_api ' +
      'simulate_cluster fuzz_contract recommend_hosts estimate_lease_cost check_deployment ' +
      'generate_deploy_commands explain_error generate_settlement inspect_cluster',
  );
});

test('asks for the idea, and names no tool that is not loaded', async () => {
  const { text } = await render({ without: ['hosts'] }, {});
  expect(text).toContain('First ask me');
  expect(text).toContain('evernode-mcp simulate');
  expect(text).not.toMatch(/simulate_cluster|recommend_hosts/);
});
