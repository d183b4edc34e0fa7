import { afterAll, expect, test } from '@jest/globals';
import { connect } from '../../../test/mcp.js';

const mcp = await connect();
afterAll(() => mcp.close());

const config = (settings) => ({ 'src/config.json': JSON.stringify(settings) });

test.each([
  ['escrow', 24, {}, 720],
  ['escrow', 24, config({}), 720],
  ['escrow', 720, {}, undefined],
  ['escrow', 24, { 'dist/config.override.json': '\uFEFF{"maxPromiseLedgers":"900"}' }, undefined],
  ['streaming_payment', 24, config({ maxPromiseLedgers: 43_201 }), 25],
  ['subscription', 24, {}, 1440],
  ['payment_splitter', 24, {}, undefined],
])(
  '%s on %i moments, with %j, promises too much: %p hours',
  async (template, moments, changes, hours) => {
    const { files } = await mcp.call('generate_contract', { template });
    const args = {
      files: { ...files, ...changes },
      plan: { nodes: 5, moments },
      determinism: false,
    };
    const { findings } = await mcp.call('check_deployment', args);
    const found = findings.find(({ rule }) => rule === 'promise-outlives-lease');
    expect(found && [found.severity, /\d+/.exec(found.why)[0]]).toEqual(
      hours && ['high', `${hours}`],
    );
  },
);
