import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { connect } from '../../test/mcp.js';
import { BUILTIN_TEMPLATES } from './builtin/index.js';
import { requireInstalled } from './test-support/projects.js';

const mcp = await connect();
afterAll(() => mcp.close());

function stateOf({ folder }) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => [name, readFileSync(path.join(parentPath, name), 'latin1')]);
}

test.each(BUILTIN_TEMPLATES.map(({ name }) => name))(
  '%s ends in the same state when every earlier request is sent again in each round',
  async (template) => {
    const { files } = await mcp.call('generate_contract', { template });
    const { keyOf, TestNode } = requireInstalled(files)('./test/harness');
    const scenario = files['scenario.json'].replace(/\{\{(\w+)\.publicKey\}\}/g, (_, name) =>
      keyOf(name),
    );
    const { rounds, stateFiles } = JSON.parse(scenario);
    const settings = {
      ...JSON.parse(files['src/config.json']),
      ...stateFiles?.['config.override.json'],
    };
    const [calm, anxious] = [new TestNode(settings), new TestNode(settings)];
    const { commands } = calm.app.contract;
    const sent = [];
    const replies = [];
    let seq = 0;
    for (const { inputs = [] } of rounds) {
      const writes = inputs.filter(
        ({ data }) => commands[data.cmd] && !commands[data.cmd].readOnly,
      );
      const pairs = writes.map(({ user, data }) => [user, { ...data, seq: ++seq }]);
      sent.push(...pairs);
      replies.push(...(await calm.round(pairs)));
      expect(await anxious.round([...sent, ...sent])).toEqual([...replies, ...replies]);
    }
    expect(replies.some(({ ok }) => ok)).toBe(true);
    expect(stateOf(anxious)).toEqual(stateOf(calm));
    for (const node of [calm, anxious]) node.close();
  },
);
