import { describe, expect, test } from '@jest/globals';
import { createCluster, userKey } from './index.js';
import {
  contract,
  FORCE_TERMINATE,
  input,
  kindsOf,
  PING,
  run,
  valuesOf,
} from './test-support/contracts.js';

test('stdin, the input file and the output sockets are as hpcore gives them', async () => {
  const source = `
    const fs = require('fs');
    const args = JSON.parse(fs.readFileSync(0, 'utf8'));
    for (const [fd, ...spans] of Object.values(args.users)) {
      const body = Buffer.from(JSON.stringify({ spans, fields: Object.keys(args), users: Object.keys(args.users) }));
      fs.writeSync(fd, Buffer.concat([Buffer.from([0, 0, body.length >> 8, body.length & 255]), body]));
    }`;
  const inputs = [input('é'), input({ a: 1 })];
  const { rounds, users } = await run(source, { users: ['bob', 'carol'], rounds: [{ inputs }] });
  expect(rounds[0].outputs).toHaveLength(3);
  expect(rounds[0].outputs.find(({ user }) => user === 'alice').data).toEqual({
    spans: [
      [0, 2],
      [4096, 7],
    ],
    users: Object.values(users).sort(),
    fields:
      'hp_version contract_id public_key private_key timestamp readonly lcl_seq_no lcl_hash npl_fd control_fd user_in_fd users unl'.split(
        ' ',
      ),
  });
});

test('process.stdin and tty still work in full', async () => {
  const source = `
    let text = '';
    process.stdin.on('data', (chunk) => (text += chunk)).on('end', () =>
      require('fs').writeFileSync('seen', JSON.parse(text).hp_version + typeof require('tty').ReadStream));`;
  const cluster = await createCluster({ files: { 'index.js': source }, nodes: 1 });
  await cluster.round().finally(() => cluster.close());
  expect(String(cluster.readState('seen'))).toBe('0.6.4function');
});

test('ledgers are numbered and timed, idle ones too', async () => {
  const source = contract('if (user.inputs.length) await send([ctx.lclSeqNo, ctx.timestamp]);');
  const rounds = [PING, { idle: 2 }, { ...PING, advanceMs: 50_000 }];
  const report = await run(source, { startTime: 1000, users: ['alice'], rounds });
  expect(report.rounds.map(valuesOf)).toEqual([[[1, 1000]], [], [[4, 57_000]]]);
});

test('the environment is that of the config alone', async () => {
  const source = contract('await send([process.env, process.argv.slice(2)]);');
  const valueWith = async (config) => valuesOf((await run(source, { config })).rounds[0])[0];
  expect(await valueWith({})).toEqual([{}, []]);
  expect(await valueWith({ environment: { FEE: '2' }, bin_args: 'index.js -x' })).toEqual([
    { FEE: '2' },
    ['-x'],
  ]);
});

test('an agreed edit of patch.cfg applies to the next ledger', async () => {
  const source = contract(`
    const config = await ctx.getConfig();
    await send([ctx.timestamp, ctx.unl.count(), config.consensus.threshold]);
    await ctx.updatePeers(['peer.example:22861']);
    await ctx.updateConfig({ ...config, unl: config.unl.slice(0, 2), consensus: { ...config.consensus, roundtime: 9000 } });`);
  const { rounds } = await run(source, { startTime: 0, threshold: 70, rounds: [PING, PING, PING] });
  expect(rounds.flatMap(valuesOf)).toEqual([
    [0, 3, 70],
    [2000, 2, 70],
    [11_000, 2, 70],
  ]);
  expect(rounds[1].nodes).toEqual(['A', 'A', '-']);
  expect(rounds[0].peerChanges).toEqual([
    { type: 'peer_changeset', add: ['peer.example:22861'], remove: [] },
  ]);
});

test('round limits reject inputs and drop outputs', async () => {
  const source = contract('await send(user.inputs.length); await send("x".repeat(100));');
  const config = { round_limits: { user_input_bytes: 5, user_output_bytes: 50 } };
  const report = await run(source, { config, rounds: [{ inputs: [input(), input()] }] });
  expect([valuesOf(report.rounds[0]), kindsOf(report)]).toEqual([
    [1],
    ['round-limit', 'round-limit'],
  ]);
});

test('links fail, as on the real file system', async () => {
  const source = contract(
    "await send(await fs.promises.symlink('index.js', 'link').catch(({ code }) => code));",
  );
  expect(valuesOf((await run(source)).rounds[0])).toEqual(['EPERM']);
});

test('a read request runs on one node, cannot write, and gives its first output', async () => {
  const source = contract(`
    if (!ctx.readonly) return fs.writeFileSync('../key', ctx.publicKey);
    const codes = ['a', '../a'].map((name) => { try { fs.writeFileSync(name, ''); } catch ({ code }) { return code; } });
    await send([fs.readFileSync('../key', 'utf8'), ctx.timestamp, ctx.lclSeqNo, ctx.users.count(), codes]);
    await send('second');`);
  const cluster = await createCluster({ files: { 'index.js': source }, users: ['bob'] });
  try {
    await cluster.round();
    const { publicKey } = cluster.nodes[1];
    const round = await cluster.round({ ...PING, readonly: true, node: 2 });
    expect(valuesOf(round)).toEqual([[publicKey, 0, null, 1, ['EACCES', 'EACCES']]]);
    expect(round.nodes).toEqual(['-', 'read', '-']);
    expect(String(cluster.readPrivate('key', 2))).toBe(publicKey);
  } finally {
    await cluster.close();
  }
});

test('a BSON contract gets and gives documents', async () => {
  const source = contract(
    `const bson = require('bson');
     const { to, blob } = bson.deserialize(await ctx.users.read(user.inputs[0]));
     await user.send(bson.serialize({ to, size: blob.length(), blob }));`,
    { init: ", 'bson'" },
  );
  const blob = { $binary: { base64: 'AAEC', subType: '00' } };
  const rounds = [{ inputs: [input({ to: '{{bob.publicKey}}', blob })] }];
  const report = await run(source, { protocol: 'bson', rounds });
  expect(report.rounds[0].outputs).toEqual([input({ to: userKey('bob'), size: 3, blob })]);
});

describe('NPL', () => {
  const listen = (sending) =>
    contract(
      `const heard = [];
       const keys = ctx.unl.list().map(({ publicKey }) => publicKey);
       ctx.unl.onMessage((node, data) => heard.push([keys.indexOf(node.publicKey) + 1, String(data)]));
       ${sending}
       await new Promise((done) => setTimeout(done, 1000));
       await send(heard.sort(([a], [b]) => a - b).map(([node, text]) => node + text.slice(0, 1) + text.length));`,
      FORCE_TERMINATE,
    );

  test("keeps packets whole and in each sender's order, and drops empty ones and repeats", async () => {
    const source = listen(
      "for (const text of ['b', '', 'b', 'a'.repeat(131072)]) await ctx.unl.send(text);",
    );
    const report = await run(source, { nodes: 2 });
    expect(valuesOf(report.rounds[0])).toEqual([['1b1', '1a131072', '2b1', '2a131072']]);
  });

  test('no timeout fires while another node is still busy', async () => {
    const block = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1500)';
    const report = await run(
      listen(`if (ctx.publicKey === keys[0]) ${block}; await ctx.unl.send('v');`),
    );
    expect(valuesOf(report.rounds[0])).toEqual([['1v1', '2v1', '3v1']]);
  });

  test('a message sent after the timeout is missed', async () => {
    const source = listen(
      "if (ctx.publicKey === keys[0]) await new Promise((done) => setTimeout(done, 5000)); await ctx.unl.send('v');",
    );
    expect((await run(source)).rounds[0].nodes).toEqual(['B', 'A', 'A']);
  });

  test('a lost message splits nodes that act on what they heard', async () => {
    const rounds = [{ ...PING, nplLost: [{ from: 1, to: 2 }] }];
    const report = await run(listen("await ctx.unl.send('v');"), { rounds });
    expect(report.rounds[0].nodes).toEqual(['A', 'B', 'A']);
    expect(report.divergence.causes).toMatchObject([{ source: 'npl-order', confirmed: true }]);
  });
});
