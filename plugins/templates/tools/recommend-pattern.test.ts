import { readFileSync } from 'node:fs';
import { afterAll, describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { contribute, definePlugin } from '../../../core/index.js';
import { connect } from '../../../test/mcp.js';
import { defineTemplate, TEMPLATES } from '../index.js';

const readUseCases = (file) =>
  readFileSync(new URL(`../test-support/${file}`, import.meta.url), 'utf8')
    .split(/\r?\n/)
    .filter((line) => /^[^#]/.test(line))
    .map((line) => line.split(' | '))
    .map(([names, useCase]) => [names === '-' ? [] : names.split(' ').sort(), useCase]);

const mcp = await connect();
afterAll(() => mcp.close());

const recommend = (use_case) => mcp.call('recommend_pattern', { use_case });
const namesIn = ({ matches }) => matches.map(({ template }) => template);

describe('the choice of templates', () => {
  test.each(readUseCases('use-cases.txt'))('%j for "%s"', async (expected, useCase) => {
    expect(namesIn(await recommend(useCase)).sort()).toEqual(expected);
  });

  test('when nothing fits, lists the templates, with what a word points to first', async () => {
    const { fits, notes } = await recommend('a petition');
    expect(fits).toBe(false);
    expect(notes[0]).toMatch(/voting: .*No word points.*escrow: /);
  });

  test.each([
    ['the fee is not released until Friday', 'escrow'],
    ['payments that two directors have authorised', 'multisig_treasury'],
    ['the money was withheld', 'escrow'],
  ])('reads conditions, spellings and irregular verbs: "%s"', async (useCase, template) => {
    expect(namesIn(await recommend(useCase))).toEqual([template]);
  });

  test('each template is found by its own name', async () => {
    for (const name of (await mcp.call('list_templates')).templates) {
      expect(namesIn(await recommend(name))).toEqual([name]);
    }
  });

  test.each(['a todo list', '', ' \n'])('says that nothing fits "%s"', async (useCase) => {
    expect(await recommend(useCase)).toMatchObject({
      fits: false,
      template: 'blank',
      pattern: expect.stringMatching(/^No template fits/),
    });
  });

  test('says when only hints point to a template', async () => {
    expect((await recommend('a marketplace with refunds')).notes[0]).toMatch(/^escrow is a loose/);
    expect((await recommend('an escrow')).notes.join()).not.toMatch(/loose/);
  });

  test('of several, starts from the one that holds the money', async () => {
    const result = await recommend('Members vote on proposals by ballot, and we have a treasury');
    expect(namesIn(result)).toEqual(['voting', 'multisig_treasury']);
    expect(result.template).toBe('multisig_treasury');
    expect(result.pattern).toMatch(/voting.*multisig_treasury/);
    expect(result.notes[0]).toMatch(/^Generate multisig_treasury.*voting/);
  });

  test("a third party's template takes part", async () => {
    const auction = defineTemplate({
      name: 'dutch_auction',
      description: 'A falling price.',
      keywords: ['auction', 'price ... fall|drop'],
      hints: ['bid', 'lot', 'cheap & wait'],
      stateModel: 'Lots.',
      files: { 'src/index.js': '' },
    });
    const contributes = [contribute(TEMPLATES, auction)];
    const plugin = definePlugin({ id: 'shop', apiVersion: 1, needs: ['templates'], contributes });
    const own = await connect({ plugins: [plugin] });
    for (const use_case of [
      'Auctions',
      'the price keeps dropping',
      'bidding on lots',
      'wait to get it cheap',
    ]) {
      const result = await own.call('recommend_pattern', { use_case });
      expect(result).toMatchObject({ template: 'dutch_auction', stateModel: 'Lots.' });
    }
    for (const use_case of ['a bid', 'It is cheap. We wait.']) {
      expect((await own.call('recommend_pattern', { use_case })).fits).toBe(false);
    }
    await own.close();
  });
});

describe('the cluster', () => {
  test.each([
    ['an escrow', 5, 1],
    ['a voting demo for a hackathon', 3, 0],
    ['an escrow demo', 5, 1],
    ['an oracle prototype', 5, 1],
    ['a game that must survive two node failures', 10, 2],
    ['voting, even if 3 hosts go down', 15, 3],
    ['a game on 4 nodes', 4, 0],
    ['a game on a cluster of seven', 7, 1],
    ['a game where you lose 3 lives, for 100 players', 5, 1],
  ])('for "%s" has %i nodes, and survives %i down', async (useCase, nodeCount, faultsTolerated) => {
    const result = await recommend(useCase);
    expect(result).toMatchObject({ nodeCount, faultsTolerated, threshold: 80 });
    expect(result.nodes).toContain(`${nodeCount - faultsTolerated} of ${nodeCount} must agree`);
  });

  test('three nodes are never called tolerant of a fault', async () => {
    const { nodes } = await recommend('voting on 3 nodes');
    expect(nodes).toContain('none may fail');
    expect(nodes).toMatch(/1 dishonest node takes at least 4/);
  });
});

describe('the needs', () => {
  test.each([
    ['an escrow', false, true],
    ['a price feed', true, false],
    ['a poll, with no payments or fees', false, false],
    ['a game with a cash prize', false, true],
    ['crop insurance that pays on the weather', true, true],
  ])('of "%s": oracle %s, settlement %s', async (useCase, oracle, settlement) => {
    const result = await recommend(useCase);
    expect([result.oracle.needed, result.settlement.needed]).toEqual([oracle, settlement]);
  });

  test.each([
    ['a raffle', /lclHash/],
    ['an auction that ends on Friday', /ctx\.timestamp/],
    ['a SQLite address book', /CURRENT_TIMESTAMP/],
    ['a secret ballot', /Every host can read/],
    ['an ERC-20 in Solidity', /--plugin evm/],
  ])('"%s" gets a note that a plain list does not', async (useCase, note) => {
    expect((await recommend(useCase)).notes.join()).toMatch(note);
    expect((await recommend('a todo list')).notes.join()).not.toMatch(note);
  });
});

test('any text gets an answer, up to the limit', async () => {
  const answers = async (text) => expect((await recommend(text)).nodeCount).toBeGreaterThan(0);
  await fc.assert(fc.asyncProperty(fc.string({ unit: 'binary' }), answers), { seed: 5 });
  await answers('only 1 of no pay '.repeat(1100));
  await answers('__proto__ constructor (.*[');
  const use_case = 'a'.repeat(20_001);
  expect(await mcp.callForError('recommend_pattern', { use_case })).toMatch(/use_case.*20000/s);
});
