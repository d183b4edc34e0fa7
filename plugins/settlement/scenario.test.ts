import { expect, test } from '@jest/globals';
import { simulate } from '../../simulator.js';
import { connect } from '../../test/mcp.js';
import { BOB } from './test-support/accounts.js';
import { generateProject } from './test-support/project.js';

const mcp = await connect();
const { files } = await generateProject(mcp, 'subscription');
await mcp.close();

const COMMIT = 'src/runtime/xahau/commit.js';
const onXahau = (xahau) => ({ services: { xahau } });
const withdraw = (drops) => [{ user: 'ann', data: { cmd: 'withdraw', destination: BOB, drops } }];
const FUNDED = {
  ...onXahau({ fund: [{ account: BOB }], deposit: [{ drops: 9e6, user: 'ann' }] }),
  idle: 3,
};

const STORIES = {
  eachPayoutIsPaidOnceToItsPayee: [
    ['unexplainedOf(state).size === 0', 'true'],
    { backUp: true, inputs: withdraw(1e6) },
    { idle: 5 },
    { restore: true, inputs: withdraw(2e6) },
    { idle: 5, expectServices: { xahau: { payments: [{ to: BOB }] } } },
  ],
  settlementGoesOnOnceFaultsStop: [
    ['tip.height < record.inFlight.payment.LastLedgerSequence', 'true'],
    { ...onXahau({ servers: [{ dropsSubmissions: true }] }), inputs: withdraw(1e6) },
    { idle: 4 },
    { ...onXahau({ servers: [], close: 30 }), idle: 1 },
    { skip: 80, idle: 20, expectServices: { xahau: { payments: [{ to: BOB }] } } },
  ],
};

test.each(Object.keys(STORIES))('%s holds through a fault, and not for a mutant', async (name) => {
  const [[from, to], ...rounds] = STORIES[name];
  const run = (changes) =>
    simulate({
      files: { ...files, ...changes },
      nodes: 1,
      executor: 'warm',
      rounds: [FUNDED, ...rounds],
    });
  const sound = await run({});
  expect([sound.violation, sound.problems.filter(({ kind }) => kind === 'expectation')]).toEqual([
    undefined,
    [],
  ]);
  const { violation } = await run({ [COMMIT]: files[COMMIT].replace(from, to) });
  expect(violation?.invariant).toBe(name);
});
