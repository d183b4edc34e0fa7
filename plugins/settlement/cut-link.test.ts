import { readFileSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';
import { afterAll, expect, test } from '@jest/globals';
import { packagePath } from '../../core/index.js';
import { simulate } from '../../simulator.js';
import { connect } from '../../test/mcp.js';
import { UNVERSIONED } from '../templates/test-support/unversioned.js';
import { generateProject } from './test-support/project.js';

const mcp = await connect();
afterAll(() => mcp.close());

// What `add-settlement escrow` of version 0.1.0 wrote, for three servers.
const FIXTURE = packagePath('plugins/settlement/fixtures/first-version-files.json.br');
const added = JSON.parse(brotliDecompressSync(readFileSync(FIXTURE)));
const { servers } = JSON.parse(added['xahau/config.json']);
const balance = { user: 'ann', data: { cmd: 'balance' } };

/** A deposit arrives while one link goes dead in the middle of each round. */
const depositOn = (files) =>
  simulate({
    files,
    executor: 'warm',
    rounds: [
      { idle: 1 },
      { services: { xahau: { deposit: [{ drops: 5_000_000, user: 'ann' }] } } },
      ...Array(8).fill({ inputs: [balance], nplLost: [{ from: 1, to: 2, after: 3 }] }),
    ],
  });

test('one cut link forks the settlement of version 0.1.0, and not this one', async () => {
  const old = await depositOn({ ...UNVERSIONED.escrow.files, ...added });
  expect(old).toMatchObject({ verdict: 'diverged', divergence: { effect: 'fork' } });

  const { files } = await generateProject(mcp, 'escrow', { servers });
  const { divergence, rounds } = await depositOn(files);
  expect(divergence).toBeUndefined();
  expect(rounds.at(-1).outputs[0].data).toMatchObject({ balance: '5000000' });
});
