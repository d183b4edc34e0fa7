import { once } from 'node:events';
import { afterEach, describe, expect, test } from '@jest/globals';
import HotPocket from 'hotpocket-js-client';
import WebSocket from 'ws';
import { deriveKeys } from '../scenario/keys.js';
import { contract } from '../test-support/contracts.js';
import { devOn, until } from '../test-support/dev.js';
import { signAs } from './signatures.js';

const { events, notificationChannels: channels } = HotPocket;
HotPocket.setLogLevel(2);

const ECHO = contract(`for (const each of ctx.users.list()) for (const input of each.inputs) {
  const bytes = await ctx.users.read(input);
  if (String(bytes) === 'silence') continue;
  await each.send(bytes);
  if (ctx.readonly) await each.send('a second output');
  if (String(bytes) !== 'swap the unl') continue;
  const config = await ctx.getConfig();
  await ctx.updateConfig({ ...config, unl: config.unl.slice(0, 4) });
}`);
const config = { round_limits: { user_input_bytes: 100 } };
const dev = await devOn({ 'index.js': ECHO }, { isManual: true, nodes: 5, config });
const text = (value) => (typeof value === 'string' ? value : Buffer.from(value).toString());
const hex = (value) => (typeof value === 'string' ? value : Buffer.from(value).toString('hex'));

const closers = [];
afterEach(() => Promise.all(closers.splice(0).map((close) => close())));

async function connect(options = {}, urls = dev.urls.slice(0, 2)) {
  const keys = await HotPocket.generateKeys();
  const client = await HotPocket.createClient(urls, keys, {
    requiredConnectionCount: urls.length,
    ...options,
  });
  closers.push(() => client.close());
  const heard = Object.fromEntries(Object.keys(events).map((name) => [name, []]));
  for (const name of Object.keys(events))
    client.on(events[name], (...args) => heard[name].push(args.at(-1)));
  return { client, keys, heard, isConnected: await client.connect() };
}

/** Sends the inputs, and closes a ledger once the node has them all. Gives their statuses. */
async function submit(client, ...inputs) {
  const sent = [];
  for (const args of inputs) sent.push(await client.submitContractInput(...args));
  await client.getLcl();
  await dev.step();
  return Promise.all(sent.map(({ submissionStatus }) => submissionStatus));
}

/** A client that says only what the test has it say. */
async function openRaw(url, label, options = {}) {
  const socket = new WebSocket(url, { rejectUnauthorized: false, ...options });
  const received = [];
  socket.on('message', (bytes, isBinary) => received.push({ ...JSON.parse(bytes), isBinary }));
  socket.on('error', () => undefined);
  const closed = new Promise((resolve) => socket.on('close', resolve));
  closers.push(() => socket.terminate());
  await once(socket, 'message');
  const post = (message) => socket.send(JSON.stringify(message));
  if (label) {
    const keys = deriveKeys(label);
    const sig = signAs(keys, Buffer.from(received[0].challenge)).toString('hex');
    post({
      type: 'user_challenge_response',
      pubkey: keys.publicKey,
      sig,
      server_challenge: 'c',
      protocol: 'json',
    });
    await once(socket, 'message');
  }
  return { socket, received, post, closed };
}

describe.each(['json', 'bson'])('the real client on two nodes, in %s', (protocol) => {
  test('sends inputs, gets outputs a ledger later, and reads, queries and subscribes', async () => {
    const { client, keys, heard } = await connect({ protocol });
    const { ledger } = await dev.step();
    expect(heard.connectionChange).toEqual(['add', 'add']);
    expect(await client.getLcl()).toMatchObject(Array(2).fill({ ledgerSeqNo: ledger }));
    await client.subscribe(channels.ledgerEvent);
    await client.subscribe(channels.healthEvent);

    const statuses = await submit(client, ['second', 8], ['first', 7]);
    expect(statuses).toMatchObject(Array(2).fill({ status: 'accepted', ledgerSeqNo: ledger + 1 }));
    await client.getLcl();
    expect(heard.contractOutput).toEqual([]);
    await client.unsubscribe(channels.ledgerEvent);
    await client.getLcl();
    await dev.step();
    const output = await until(() => heard.contractOutput[0]);
    expect([output.ledgerSeqNo, output.outputs.map(text)]).toEqual([
      ledger + 2,
      ['first', 'second'],
    ]);
    const created = heard.ledgerEvent.map((event) => [event.event, event.ledger.seqNo]);
    expect([...new Set(created.map(String))]).toEqual([`ledger_created,${ledger + 1}`]);
    expect(heard.healthEvent).toEqual([]);

    const [taken] = await client.getLedgerBySeqNo(ledger + 1, true, false);
    expect(hex(taken.hash)).toBe(hex(statuses[0].ledgerHash));
    expect(
      taken.inputs.map(({ pubkey, nonce, blob }) => [hex(pubkey), nonce, hex(blob)])[0],
    ).toEqual([hex(keys.publicKey), 7, hex(Buffer.from('first'))]);
    const [next] = await client.getLedgerBySeqNo(ledger + 2, false, true);
    expect([hex(next.prevHash), hex(next.outputs[0].hash)]).toEqual([
      hex(taken.hash),
      hex(output.outputHash),
    ]);
    expect(await client.getLedgerBySeqNo(ledger + 99)).toEqual([null, null]);
    const replies = await client.submitContractReadRequest('asked', 'a');
    expect(replies.map(text)).toEqual(['asked', 'asked']);
  });

  test('is told each refusal', async () => {
    const { client, keys } = await connect({ protocol }, dev.urls.slice(0, 1));
    const { ledger } = await dev.step();
    const reasons = async (...inputs) =>
      (await submit(client, ...inputs)).map(({ status, reason }) => reason ?? status);
    const first = ['a', 50, ledger + 9, false];
    expect(
      await reasons(
        first,
        ['b', 51, 11],
        ['c', 52, ledger, false],
        ['d'.repeat(100), 53],
        ['e', 54, -1, false],
      ),
    ).toEqual([
      'accepted',
      'max_ledger_offset_exceeded',
      'max_ledger_expired',
      'round_inputs_overflow',
      'bad_msg_format',
    ]);
    expect(await reasons(first, ['f', 49], ['g', 60], ['h', 60])).toEqual([
      'already_submitted',
      'nonce_expired',
      'accepted',
      'nonce_expired',
    ]);

    const waiting = await client.submitContractInput('i', 70, 2);
    await client.getLcl();
    await dev.skip(20);
    expect(await waiting.submissionStatus).toMatchObject({ reason: 'max_ledger_expired' });
    // The last nonce has lapsed with its input's last ledger.
    expect(await reasons(['j', 1])).toEqual(['accepted']);
    keys.privateKey[1] ^= 1;
    expect(await reasons(['k', 80])).toEqual(['bad_sig']);
    expect(await client.getStatus()).toMatchObject({
      hpVersion: '0.6.4',
      voteStatus: 'synced',
      roundTime: 2000,
      currentUnl: { length: 5 },
      peers: { length: 4 },
    });
  });
});

test('outputs are proved to a client that trusts the UNL, among many users', async () => {
  const { received } = await openRaw(dev.urls[0], 'unl');
  const { client, heard } = await connect(
    { protocol: 'bson', trustedServerKeys: received[1].unl },
    dev.urls.slice(0, 1),
  );
  await client.submitContractInput('proved');
  for (let index = 0; index < 20; index++) {
    const { post, socket } = await openRaw(dev.urls[1], `user ${index}`);
    const input_container = JSON.stringify({
      input: 'x',
      nonce: 1,
      max_ledger_seq_no: dev.view().ledger + 5,
    });
    post({
      type: 'contract_input',
      input_container,
      sig: signAs(deriveKeys(`user ${index}`), Buffer.from(input_container)).toString('hex'),
    });
    post({ type: 'lcl' });
    await once(socket, 'message');
  }
  const { ledger, inputs } = await dev.step();
  await dev.step();
  expect(inputs).toHaveLength(21);
  expect((await until(() => heard.contractOutput[0])).outputs.map(text)).toEqual(['proved']);
  // The consensus mode is private.
  const blobs = (await client.getLedgerBySeqNo(ledger, true)).inputs.map(({ blob }) => text(blob));
  expect(blobs.filter(Boolean)).toEqual(['proved']);
});

test('JSON comes parsed, what only looks like it is lost, and silence gets no reply', async () => {
  const { client } = await connect({}, dev.urls.slice(0, 1));
  const ask = (request, timeout) => client.submitContractReadRequest(request, request, timeout);
  expect(await ask('{"a":1}')).toEqual({ a: 1 });
  expect(await Promise.all([ask('{oops}', 500), ask('silence', 500)])).toEqual([null, null]);
});

test('a client that pins another contract does not connect', async () => {
  expect(
    (await connect({ contractVersion: '9', connectionTimeoutMs: 500 }, dev.urls.slice(4)))
      .isConnected,
  ).toBe(false);
});

test('frames are binary, junk is refused, and a message over 5 MiB ends the connection', async () => {
  const { socket, post, received, closed } = await openRaw(
    dev.urls[0].replace('wss', 'ws'),
    'junk',
  );
  post({ type: 'dance' });
  socket.send('not JSON');
  await until(() => received.length === 4);
  expect(received.slice(2)).toMatchObject([
    { reason: 'invalid_msg_type', input_hash: '', isBinary: true },
    { reason: 'bad_msg_format' },
  ]);
  socket.send(Buffer.alloc(5 * 2 ** 20 + 1));
  expect(await closed).toBe(1009);
  await expect(openRaw(dev.urls[0], '', { origin: 'https://elsewhere.example' })).rejects.toThrow(
    '401',
  );
});

test('a node takes a key once and 64 users, and bans after the sixth drop until it restarts', async () => {
  const url = dev.urls[2];
  const isDropped = async (label) => {
    const { post, closed, socket } = await openRaw(url, label);
    post({ type: 'lcl' });
    return Promise.race([closed.then(() => true), once(socket, 'message').then(() => false)]);
  };
  expect([await isDropped('0'), await isDropped('0')]).toEqual([false, true]);
  for (let index = 1; index < 64; index++) expect(await isDropped(`${index}`)).toBe(false);
  expect(await isDropped('64')).toBe(true);
  for (let count = 0; count < 4; count++) expect(await isDropped('')).toBe(true);
  await expect(openRaw(url)).rejects.toThrow();
  await dev.down(3);
  await dev.up(3);
  expect(await isDropped('0')).toBe(false);
});

test('clients hear of the vote status, a new UNL and a node that goes down', async () => {
  const { client, heard } = await connect({ connectionTimeoutMs: 100_000 });
  await client.subscribe(channels.ledgerEvent);
  await client.subscribe(channels.unlChange);
  await client.getLcl();
  for (const [change, node] of [
    ['down', 4],
    ['down', 5],
    ['up', 4],
    ['up', 5],
  ])
    await dev[change](node);
  await submit(client, ['swap the unl']);
  await dev.step();
  expect(await until(() => heard.unlChange[0])).toHaveLength(4);
  expect([...new Set(heard.ledgerEvent.flatMap(({ voteStatus }) => voteStatus ?? []))]).toEqual([
    'unreliable',
    'synced',
  ]);
  await dev.down(1);
  await until(() => heard.connectionChange.includes('remove'));
});

test('a client that cannot get its connections back is told so', async () => {
  await dev.up(1);
  const { heard } = await connect({ connectionTimeoutMs: 1500 }, dev.urls.slice(0, 1));
  await dev.down(1);
  expect(await until(() => heard.disconnect.length)).toBe(1);
});
