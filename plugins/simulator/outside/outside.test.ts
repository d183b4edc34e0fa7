import { describe, expect, test } from '@jest/globals';
import { fuzz, userKey } from '../index.js';
import { deriveKeys } from '../scenario/keys.js';
import { contract, markedLine, PING, run, valuesOf } from '../test-support/contracts.js';

const URL = 'https://feed.example/price';
const served = (...feeds) => ({
  services: { feeds: feeds.map((feed) => ({ url: URL, ...feed })) },
});
const PRICE = { body: { price: 7 } };

const CALLERS = `
  const attempt = (call) => call().catch((error) => error.code ?? error.cause?.code ?? error.name);
  const signal = () => AbortSignal.timeout(500);
  const byFetch = async () => (await fetch('${URL}?pair=1', { signal: signal() })).text();
  const byHttps = () => new Promise((resolve, reject) => {
    const request = require('https').request('${URL}', { method: 'POST', signal: signal() }, async (reply) => {
      let text = '';
      for await (const chunk of reply) text += chunk;
      resolve(text);
    });
    request.on('error', reject).write('a');
    request.end('b');
  });
  await send([await attempt(byFetch), await attempt(byHttps)]);`;

describe.each(['warm', 'process'])('on the %s executor', (executor) => {
  test('fetch and https reach a feed, and meet its faults in simulated time', async () => {
    const faults = [{ down: true }, { hang: true }, { ...PRICE, delayMs: 600 }];
    const rounds = [PING, ...faults.map((fault) => ({ ...PING, ...served(fault) }))];
    const report = await run(contract(CALLERS), { ...served(PRICE), rounds, executor, nodes: 2 });
    expect([report.problems, report.fallback]).toEqual([[], undefined]);
    expect(report.rounds.map(valuesOf)).toEqual([
      [['{"price":7}', '{"price":7}']],
      [['ECONNRESET', 'ECONNRESET']],
      [[23, 'ABORT_ERR']],
      [[23, 'ABORT_ERR']],
    ]);
  });
});

const STORES_PRICE = contract(`
  const { price } = await (await fetch('${URL}')).json(); // here
  fs.writeFileSync('price', String(price));
  if (user) await send(price);`);

test('a feed that differs by node is the confirmed cause, at its line', async () => {
  const { divergence } = await run(STORES_PRICE, served(PRICE, { nodes: [2], body: { price: 8 } }));
  expect(divergence.causes).toMatchObject([
    { source: 'network', confirmed: true, line: markedLine(STORES_PRICE) },
  ]);
});

test('a call with no deadline hangs on a silent host', async () => {
  const { verdict, summary } = await run(STORES_PRICE, served({ hang: true }));
  expect([verdict, summary]).toEqual(['hung', expect.stringContaining('Give the call a deadline')]);
});

test('a search faults a feed, and its scenario holds the fault', async () => {
  const scenario = JSON.stringify({ ...served(PRICE), rounds: [PING] });
  const files = { 'index.js': STORES_PRICE, 'scenario.json': scenario };
  const found = await fuzz({ files, runs: 300, workers: 1 });
  expect([found.verdict, found.fallback]).toEqual(['diverged', undefined]);
  expect(found.scenario.rounds.at(-1).services.feeds).toHaveLength(2);
});

test.each([
  [{ services: { nothing: {} } }, 'has a service named "nothing"'],
  [{ rounds: [{ services: { xahau: {} } }] }, 'No service named "xahau" runs'],
  [{ rounds: [served({ hangs: true })] }, 'services.feeds is not valid'],
])('refuses %j', async (options, message) => {
  await expect(run(contract(''), options)).rejects.toThrow(message);
});

describe("a contract's own user port", () => {
  const RECORD = `for (const each of ctx.users.list()) for (const input of each.inputs)
    fs.appendFileSync('seen', ctx.lclSeqNo + ' ' + (await ctx.users.read(input)) + ';');
    if (ctx.readonly === false && ctx.lclSeqNo === 4) await send(fs.readFileSync('seen', 'utf8'));`;
  const rounds = (first) => [{ idle: 1, ...first }, { idle: 2 }, PING];

  test('takes an input from the real client, and runs it two ledgers later', async () => {
    const { privateKey } = deriveKeys('witness');
    const source = contract(`${RECORD}
      if (ctx.lclSeqNo > 1) return;
      const Client = require('hotpocket-js-client');
      const client = await Client.createClient(['wss://localhost:8081'], await Client.generateKeys('${privateKey}'), { protocol: 'bson' });
      await client.connect();
      await client.submitContractInput('report');
      await client.close();`);
    const report = await run(source, { rounds: rounds(), nodes: 1, executor: 'process' });
    expect(valuesOf(report.rounds[2])).toEqual(['3 report;4 ping;']);
  });

  test('checks signatures, loses what the round says, and needs no process', async () => {
    const source = contract(`${RECORD}
      if (ctx.lclSeqNo > 1) return;
      const crypto = require('crypto');
      const der = Buffer.from('302e020100300506032b657004220420' + ctx.privateKey.slice(2, 66), 'hex');
      const key = crypto.createPrivateKey({ key: der, format: 'der', type: 'pkcs8' });
      const sign = (text) => crypto.sign(null, Buffer.from(text), key).toString('hex');
      const socket = new (require('ws'))('wss://127.0.0.1:26201', { perMessageDeflate: false });
      const post = (message) => socket.send(JSON.stringify(message));
      const [hello] = await require('events').once(socket, 'message');
      post({ type: 'user_challenge_response', pubkey: ctx.publicKey, sig: sign(JSON.parse(hello).challenge), protocol: 'json' });
      const node = ctx.unl.list().findIndex((each) => each.publicKey === ctx.publicKey) + 1;
      const input_container = JSON.stringify({ input: 'node ' + node, nonce: 1, max_ledger_seq_no: 9 });
      post({ type: 'contract_input', input_container, sig: sign(node === 3 ? 'forged' : input_container) });
      socket.close();`);
    const report = await run(source, { rounds: rounds({ inputsLost: [1] }), executor: 'warm' });
    expect([report.verdict, report.fallback]).toEqual(['agreed', undefined]);
    expect(valuesOf(report.rounds[2])).toEqual(['3 node 2;4 ping;']);
    expect(report.users.alice).toBe(userKey('alice'));
  });
});
