import { expect, test } from '@jest/globals';
import { connect } from '../../test/mcp.js';
import { plugin, tool } from '../../test/plugin.js';
import { z } from '../index.js';

const payee = z.object({ dest: z.string().optional(), max_drops: z.int().optional() });
const tree = z.lazy(() => z.object({ payee, children: z.array(tree).optional() }));

/** Each place that a schema can hold an object in: the schema, a value around it, and its path. */
const PLACES = {
  object: [z.object({ a: payee }), (a) => ({ a }), 'in.a'],
  strict: [payee.strict(), (a) => a, 'in'],
  wrapped: [payee.nullable().default({}).readonly(), (a) => a, 'in'],
  refined: [payee.refine(() => true).transform((a) => a), (a) => a, 'in'],
  preprocessed: [z.preprocess((a) => a, payee), (a) => a, 'in'],
  array: [z.array(payee), (a) => [{}, a], 'in[1]'],
  tuple: [z.tuple([z.string(), payee]), (a) => ['x', a], 'in[1]'],
  record: [z.record(z.string(), payee), (a) => ({ key: a }), 'in.key'],
  catchall: [z.object({}).catchall(payee), (a) => ({ key: a }), 'in.key'],
  union: [z.union([z.string(), payee]), (a) => a, 'in'],
  tagged: [
    z.discriminatedUnion('kind', [
      z.object({ kind: z.literal('burn'), destination: z.string() }),
      payee.extend({ kind: z.literal('pay') }),
    ]),
    (a) => ({ kind: 'pay', ...a }),
    'in',
  ],
  intersection: [payee.and(z.object({ b: z.int() })), (a) => ({ b: 1, ...a }), 'in'],
  recursive: [tree, (a) => ({ payee: {}, children: [{ payee: a }] }), 'in.children[0].payee'],
};

const echo = (name, input) => tool(name, (args) => args, { input });
const legacy = z.preprocess(({ to, ...rest }) => ({ dest: to, ...rest }), payee);
const { call, callForError, client } = await connect({
  logLevel: 'silent',
  plugins: [
    'evm',
    plugin('test', {
      tools: [
        ...Object.entries(PLACES).map(([name, [schema]]) => echo(name, z.object({ in: schema }))),
        echo('flat', payee),
        echo('loose', payee.loose()),
        echo('legacy', legacy),
      ],
    }),
  ],
});

test.each(Object.entries(PLACES))('in %s, no name is dropped', async (name, [, around, path]) => {
  expect(await call(name, { in: around({ dest: 'r', maxDrops: 5 }) })).toEqual({
    in: around({ dest: 'r', max_drops: 5 }),
  });
  expect(await callForError(name, { in: around({ destination: 'r' }) })).toContain(
    `${path}.destination: no such argument. Did you mean dest? The fields there are: dest, max_drops`,
  );
});

test.each([
  [{ dets: 'r' }, 'dets: no such argument. Did you mean dest?\nflat takes: dest?, max_drops?.'],
  [{ drops: 1 }, 'Did you mean max_drops?'],
  [{ dest: 'r', colour: 1 }, 'colour: no such argument.\n'],
  [{ constructor: 1 }, 'constructor: no such argument.'],
  [{ dest: 'a', DEST: 'b' }, 'dest: given twice, once as DEST.'],
  [{ maxDrops: 1, 'max-drops': 2 }, 'max_drops: given twice'],
])('%j is refused', async (args, words) => {
  expect(await callForError('flat', args)).toContain(words);
});

test('an object sent as JSON text is checked too', async () => {
  expect(await callForError('array', { in: '[{"destination": "r"}]' })).toContain('mean dest?');
});

test('what a schema takes on purpose passes, and null is no argument', async () => {
  expect(await call('loose', { destination: 'r' })).toEqual({ destination: 'r' });
  expect(await call('legacy', { to: 'r' })).toEqual({ dest: 'r' });
  expect(await callForError('legacy', { to: 'r', colour: 1 })).toContain('colour: no such');
  expect(await call('flat', { Dest: 'r', dest: null, colour: null })).toEqual({ dest: 'r' });
});

test('every tool refuses a name that it does not have', async () => {
  const { tools } = await client.listTools();
  for (const { name } of tools.filter(({ name }) => name !== 'loose')) {
    expect(await callForError(name, { zzz: 1 })).toMatch(/^INVALID_ARGUMENTS: zzz: no such/);
  }
});

test('a guardrail does not lose its lock, nor a payable call its value', async () => {
  const guardrail = { template: 'escrow', limit_drops: 1, destination: 'r' };
  expect(await callForError('generate_settlement', guardrail)).toContain('Did you mean dest?');
  for (const name of ['amount', 'value']) {
    const args = { networkName: 'anvil', functionName: 'deposit', [name]: '1' };
    expect(await callForError('prepareContractInteraction', args)).toContain('mean valueEth?');
  }
});

test('a prompt refuses one too', async () => {
  const [{ name }] = (await client.listPrompts()).prompts;
  await expect(client.getPrompt({ name, arguments: { zzz: '' } })).rejects.toThrow('zzz: no such');
});
