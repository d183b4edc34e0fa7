// Seeded runs of valid and hostile inputs through the templates that hold no money. Each model keeps
// its own account of the replies, and the contract must agree with it at the end.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, expect, jest, test } from '@jest/globals';
import fc from 'fast-check';
import { connect } from '../../test/mcp.js';
import { requireInstalled } from './test-support/projects.js';

const USERS = ['admin', 'ann', 'bob', 'eve'];
const BAD_VALUES = [null, -1, 0, 1.5, 1e30, '1e30', '', '__proto__', 'constructor', [], {}, true];
const BAD_TEXTS = [
  'null',
  '',
  '{',
  '[]',
  '1',
  '"x"',
  '{"cmd":null}',
  '{"cmd":"__proto__"}',
  '{"__proto__":{"polluted":1}}',
];

const mcp = await connect();
afterAll(() => mcp.close());

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** `commands` gives the valid values of each field. `verify` gets the inputs that were accepted. */
const MODELS = {
  blank: () => ({
    commands: { increment: { by: [1, 5, '7'] }, count: {} },
    async verify(node, accepted) {
      const steps = accepted.filter(({ cmd }) => cmd === 'increment').map(({ by }) => +(by || 1));
      expect(steps.filter((by) => !Number.isInteger(by) || by < 1 || by > 1000)).toEqual([]);
      expect((await node.read('ann', { cmd: 'count' })).count).toBe(sum(steps));
    },
  }),

  game_backend: (keyOf) => ({
    commands: {
      move: { points: [1, 3, 6] },
      award: { player: USERS.map(keyOf), points: [1, 100] },
      'new-season': {},
      leaderboard: {},
    },
    adminOnly: ['award', 'new-season'],
    async verify(node, accepted) {
      const season = accepted.slice(accepted.findLastIndex(({ cmd }) => cmd === 'new-season') + 1);
      const moves = season.filter(({ cmd }) => cmd === 'move');
      expect(new Set(moves.map(({ user, ledger }) => user + ledger)).size).toBe(moves.length);
      expect(moves.filter(({ reply }) => reply.gained > reply.roll || reply.roll > 6)).toEqual([]);
      for (const name of USERS) {
        const gains = moves.filter(({ user }) => user === name).map(({ reply }) => reply.gained);
        const awards = season.filter(({ player }) => player === keyOf(name));
        const score = sum([...gains, ...awards.map(({ points }) => points)]);
        expect((await node.read(name, { cmd: 'score' })).score).toBe(score);
      }
    },
  }),

  voting: () => ({
    settings: { minPeriodLedgers: 1 },
    commands: {
      propose: { title: ['A', '__proto__'], closeLedger: [0, 4, 100] },
      vote: { id: [1, 1, 2], choice: ['yes', 'no'] },
      close: { id: [1, 2] },
      cancel: { id: [2, 3] },
      tally: { id: [1] },
    },
    adminOnly: ['close'],
    async verify(node, accepted) {
      for (const { reply } of accepted.filter(({ cmd }) => cmd === 'propose')) {
        const about = accepted.filter(({ id }) => id === reply.proposalId);
        const votes = about.filter(({ cmd }) => cmd === 'vote');
        const end = about.find(({ cmd }) => cmd === 'close' || cmd === 'cancel');
        expect(new Set(votes.map(({ user }) => user)).size).toBe(votes.length);
        for (const vote of votes) {
          expect(vote.ledger).toBeLessThanOrEqual(reply.closeLedger || Infinity);
          if (end) expect(about.indexOf(vote)).toBeLessThan(about.indexOf(end));
        }
        const yes = votes.filter(({ choice }) => choice === 'yes').length;
        const tally = await node.read('ann', { cmd: 'tally', id: reply.proposalId });
        expect(tally).toMatchObject({ yes, no: votes.length - yes });
      }
    },
  }),

  token_gated: (keyOf) => ({
    commands: {
      'set-access': { pubkey: USERS.map(keyOf), granted: [true, false], untilLedger: [0, 6, 100] },
      'init-admin': {},
      enter: {},
    },
    adminOnly: ['set-access', 'init-admin'],
    async verify(node, accepted) {
      for (const user of USERS) {
        const last = accepted.findLast(({ pubkey }) => pubkey === keyOf(user));
        const access = !!last?.granted && node.ledger <= (last.untilLedger || Infinity);
        expect((await node.read(user, { cmd: 'enter' })).access).toBe(access);
      }
    },
  }),

  oracle_consumer: () => ({
    settings: { sources: [{ key: 'constructor', url: 'http://source.test/' }] },
    commands: {
      observe: { key: ['constructor', 'other'], value: [7] },
      read: { key: ['toString'] },
    },
    async verify(node, accepted) {
      const last = accepted.findLast(({ cmd }) => cmd === 'observe');
      if (last) await node.send('ann', { cmd: 'observe', key: 'constructor' });
      await node.witness('feed');
      const { datum } = await node.read('ann', { cmd: 'read', key: 'constructor' });
      expect(datum).toEqual(last ? { value: 42, ledger: node.ledger } : null);
    },
  }),

  sqlite: () => ({
    runs: 20,
    commands: {
      add: { text: ['a', "'--"] },
      edit: { id: [1], text: ['b'] },
      remove: { id: [2] },
    },
    async verify(node, accepted) {
      for (const { user, reply } of accepted.filter(({ cmd }) => cmd === 'add')) {
        const about = accepted.filter((each) => (each.reply.noteId ?? each.id) === reply.noteId);
        const { note } = await node.read('ann', { cmd: 'get', id: reply.noteId });
        const last = about.at(-1);
        expect(note?.text).toBe(last.cmd === 'remove' ? undefined : last.text);
        expect(about.filter((each) => each.cmd === 'edit' && each.user !== user)).toEqual([]);
      }
    },
  }),
};

function arbitraryRounds(commands) {
  const valueOf = (valid) =>
    fc.oneof({ weight: 5, arbitrary: fc.constantFrom(...valid) }, fc.constantFrom(...BAD_VALUES));
  const messages = Object.entries(commands).map(([cmd, fields]) =>
    fc.record({
      cmd: fc.constant(cmd),
      requestId: fc.nat(),
      ...Object.fromEntries(Object.entries(fields).map(([name, valid]) => [name, valueOf(valid)])),
    }),
  );
  const message = fc.oneof(...messages, fc.constantFrom(...BAD_TEXTS));
  const repeats = fc
    .tuple(fc.constantFrom(...USERS), message, fc.integer({ min: 1, max: 2 }))
    .map(([user, data, times]) => Array(times).fill([user, data]));
  const round = fc.record({
    pairs: fc.array(repeats, { maxLength: 6 }).map((groups) => groups.flat()),
    readonly: fc.constantFrom(false, false, false, true),
  });
  return fc.array(round, { minLength: 6, maxLength: 12 });
}

test('every template that holds no money has a model', async () => {
  const { details } = await mcp.call('list_templates');
  const names = details.filter(({ holdsMoney }) => !holdsMoney).map(({ name }) => name);
  expect(Object.keys(MODELS)).toEqual(names);
});

test.each(Object.keys(MODELS))('%s matches its model', async (template) => {
  const source = jest.spyOn(globalThis, 'fetch').mockImplementation(async () => new Response('42'));
  const { files } = await mcp.call('generate_contract', { template });
  const { keyOf, TestNode } = requireInstalled(files)('./test/harness');
  const { commands, settings, adminOnly = [], runs = 25, verify } = MODELS[template](keyOf);
  const everAccepted = new Set();

  async function play(node, rounds) {
    const saved = () => readFileSync(path.join(node.folder, 'state.json'), 'utf8');
    const accepted = [];
    const seen = new Set();
    await node.round([]);
    for (const { pairs, readonly } of rounds) {
      const before = saved();
      const replies = await node.round(pairs, { readonly });
      expect(replies.map(({ requestId }) => requestId)).toEqual(
        pairs.map(([, data]) => data.requestId),
      );
      expect(replies.filter(({ code }) => code === 'internal-error')).toEqual([]);
      if (readonly) expect(saved()).toBe(before);
      for (const [at, [user, data]] of pairs.entries()) {
        const request = JSON.stringify([user, data]);
        if (!replies[at].ok || !data.cmd || seen.has(request)) continue;
        seen.add(request);
        if (adminOnly.includes(data.cmd)) expect(user).toBe('admin');
        accepted.push({ ...data, user, ledger: node.ledger, reply: replies[at] });
        everAccepted.add(data.cmd);
      }
    }
    await verify(node, accepted);
  }

  const property = fc.asyncProperty(arbitraryRounds(commands), (rounds) => {
    const node = new TestNode(settings);
    return play(node, rounds).finally(() => node.close());
  });
  await fc.assert(property, { seed: 5, numRuns: runs }).finally(() => source.mockRestore());
  expect([...everAccepted].sort()).toEqual(Object.keys(commands).sort());
  expect({}.polluted).toBeUndefined();
});
