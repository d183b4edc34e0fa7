import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { connect, NoReply } from './client.js';
import { TestNode } from './testing.js';

const contract = {
  version: 1,
  initialState: () => ({ total: 0 }),
  commands: { add: { run: ({ state }) => ({ total: ++state.total }) } },
};

/** A link to one node. Each input meets the next of `fates`. */
function libraryOver(node, fates) {
  const listeners = [];
  let turn = Promise.resolve();
  const inTurn = (work) => (turn = turn.then(work));
  const connection = {
    connect: async () => true,
    close: () => turn,
    on: (_, listener) => listeners.push(listener),
    submitContractReadRequest: (text) => inTurn(() => node.read('ann', text)),
    async submitContractInput(text) {
      const fate = fates.shift();
      const reply = fate !== 'input lost' && (await inTurn(() => node.send('ann', text)));
      if (!fate) for (const listener of listeners) listener({ outputs: [reply] });
      return { submissionStatus: Promise.resolve({ status: 'accepted' }) };
    },
  };
  return { events: {}, createClient: async () => connection };
}

test('two clients of one key run each request once, whatever is lost', async () => {
  const fates = fc.array(fc.constantFrom('input lost', 'reply lost', undefined), { maxLength: 8 });
  const property = fc.asyncProperty(fates, async (losses) => {
    const node = new TestNode({ contract, settings: {} });
    const library = libraryOver(node, [...losses]);
    const open = () => connect(library, { urls: [], retryMs: 20, timeoutMs: 60_000 });
    const clients = [await open(), await open()];
    const replies = await Promise.all(
      [...clients, ...clients].map((each) => each.send({ cmd: 'add' })),
    );
    await clients[0].close();
    expect(replies.map(({ total }) => total).sort()).toEqual([1, 2, 3, 4]);
    expect(node.inspect().state.total).toBe(4);
    node.close();
  });
  await fc.assert(property, { seed: 1, numRuns: 6 });
});

test('a request that got no reply can be sent again later', async () => {
  const node = new TestNode({ contract, settings: {} });
  const library = libraryOver(node, ['reply lost']);
  const hasty = await connect(library, { urls: [], retryMs: 5, timeoutMs: 5 });
  const error = await hasty.send({ cmd: 'add' }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(NoReply);
  const patient = await connect(library, { urls: [] });
  expect(await patient.send(error.request)).toMatchObject({ ok: true, total: 1 });
  node.close();
});
