import { expect, test } from '@jest/globals';
import { simulate } from '../index.js';
import { loadProject } from '../project/project.js';
import { contract, markedLine } from '../test-support/contracts.js';
import { guessScenario } from './guess.js';

const guess = async (source, others = {}) =>
  guessScenario(await loadProject({ files: { 'index.js': source, ...others } }));
const commandsOf = ({ rounds }) => rounds.flatMap(({ name }) => name ?? []);

test.each([
  ["if (msg.type == 'bid' || 'ask' !== msg?.type);", ['bid', 'ask']],
  ["const { op } = msg; switch (op) { case 'mint': case 'burn': default: }", ['mint', 'burn']],
  ["const Ops = { PAY: 'pay' }; const c = (m && m.cmd) || ''; if (c === Ops.PAY);", ['pay']],
  ["enum Op { Pay = 'pay' } if (m.kind === Op.Pay);", ['pay']],
  ['const routes = { open() {}, close }; routes[m.action]();', ['open', 'close']],
  [
    "m.service == 'A'; m.service == 'B'; m.action == 'x'; m.action == 'y';",
    ['A x', 'B x', 'A y', 'B y'],
  ],
  ["const r = { type: 'reply' }; if (a.type === b.type || m.colour === 'red');", []],
  ["if (msg.type == 'bid') {", []],
])('%s names %j', async (source, commands) => {
  expect(commandsOf(await guess(source))).toEqual(commands);
});

test('leaves out tests and clients, and stops at 24 commands', async () => {
  const others = { 'test/a.js': "m.type == 'no'", 'web-client/a.js': "m.type == 'no'" };
  const many = Array.from({ length: 40 }, (_, index) => `m.type == 'c${index}';`).join('');
  expect(commandsOf(await guess('', others))).toEqual([]);
  expect(commandsOf(await guess(many))).toHaveLength(24);
});

test('fills the fields that are read, and no others', async () => {
  const { rounds } = await guess(
    'use(this.message.data.price, msg.to.trim(), msg.items.length, msg.__proto__.x, other.y);',
  );
  const { data } = rounds[0].inputs[0];
  expect(data).toEqual({
    ...{ type: 'add', name: 'alice', amount: 25, text: 'hello world', items: ['b', 'ä', 'Z', 'a'] },
    ...{ data: { price: 25 }, to: 'alice' },
  });
  expect({}.x).toBeUndefined();
});

test('speaks BSON only to a contract that reads no JSON input', async () => {
  expect((await guess('bson.deserialize(buf)')).protocol).toBe('bson');
  expect(
    (await guess('try { JSON.parse(buf) } catch { bson.deserialize(buf) }')).protocol,
  ).toBeUndefined();
});

test('with no scenario, a fault behind a command is found', async () => {
  const source = contract(`for (const input of user.inputs) {
    const msg = JSON.parse(await ctx.users.read(input));
    if (msg.action === 'roll') await send(msg.dice.count * Math.random()); // here
  }`);
  const { divergence } = await simulate({ files: { 'index.js': source } });
  expect(divergence.causes).toMatchObject([{ source: 'random', line: markedLine(source) }]);
}, 120_000);
