import { expect, test } from '@jest/globals';
import { simulate, startDev } from '../../../simulator.js';
import { connect } from '../../../test/mcp.js';
import { BOB } from '../test-support/accounts.js';
import { generateProject } from '../test-support/project.js';

test('an escrow runs from the faucet to a payment in dev, and again from its saved scenario', async () => {
  const mcp = await connect();
  const servers = [1, 2, 3].map((number) => `https://xahau${number}.example`);
  const { files } = await generateProject(mcp, 'escrow', { servers }).finally(() => mcp.close());
  const dev = await startDev({ files, isManual: true });
  const send = async (data) => (await dev.send('alice', data)).outputs[0].data;
  try {
    await dev.step(5);
    await dev.service('xahau', { deposit: [{ user: 'alice', drops: 9_000_000 }] });
    const releaseLedger = (await dev.step(8)).ledger + 3;
    const create = { cmd: 'create', beneficiary: BOB, amount: '3000000', releaseLedger };
    expect(await send(create)).toMatchObject({ ok: true });
    await dev.skip(3);
    expect(await send({ cmd: 'release', id: 1 })).toMatchObject({ ok: true });
    for (let left = 30; left > 0 && dev.readService('xahau').payments.length === 0; left--)
      await dev.step();
    const { payments } = dev.readService('xahau');
    expect(payments).toMatchObject([{ to: BOB, result: 'tesSUCCESS', isMultisigned: true }]);

    const { rounds, ...setup } = dev.scenario();
    const expectServices = { xahau: { payments: [{ to: BOB, drops: payments[0].drops }] } };
    const last = { readonly: true, expectServices };
    const replay = await simulate({ files, ...setup, rounds: [...rounds, last], executor: 'warm' });
    expect(replay).toMatchObject({ verdict: 'agreed', problems: [] });
  } finally {
    await dev.close();
  }
});
