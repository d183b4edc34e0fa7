import { afterEach, expect, jest, test } from '@jest/globals';
import { encodeFunctionData, parseAbi } from 'viem';
import { A, B } from '../test-support/talk.js';
import { CARD_LIFETIME_MS, Cards } from './cards.js';
import { Transcript } from './transcript.js';

const WALLET = { account: A, chainId: 1 };
const NETWORKS = [{ chainId: 1, symbol: 'ETH' }];
const APPROVAL = encodeFunctionData({
  abi: parseAbi(['function approve(address, uint256)']),
  args: [B, 2n ** 200n],
});

afterEach(() => jest.useRealTimers());

function show(fields = {}, remarks = {}) {
  const transcript = new Transcript();
  const cards = new Cards(transcript, NETWORKS);
  cards.add(
    { ...remarks, transaction: { to: B, value: '0x1', chainId: '0x1', ...fields } },
    WALLET,
  );
  const [{ id, card }] = transcript.entries;
  return { card, cards, release: () => cards.release(id, WALLET) };
}

test('a card expires after five minutes', () => {
  jest.useFakeTimers();
  const { card, cards, release } = show();
  jest.advanceTimersByTime(CARD_LIFETIME_MS - 1);
  expect(cards.open()).toHaveLength(1);
  jest.advanceTimersByTime(1);
  expect(release).toThrow('no longer open');
  expect(card.state).toBe('expired');
});

test("a card's values come from the bytes, whatever the tool claims", () => {
  const call = {
    signature: 'approve(address,uint256)',
    args: [
      { name: 'spender', value: A },
      { name: 'amount', value: '1' },
    ],
  };
  expect(show({ data: APPROVAL }, { call, value: '5' }).card).toMatchObject({
    title: 'Call approve',
    amount: '0.000000000000000001 ETH',
    call: { args: [{ value: B }, { value: String(2n ** 200n) }] },
    warnings: [],
  });
});

test.each([
  ['another function', APPROVAL, 'transfer(address,uint256)'],
  ['bytes left over', `${APPROVAL}ff`, 'approve(address,uint256)'],
  ['no signature', APPROVAL, undefined],
])('call data with %s is shown raw, with a warning', (_, data, signature) => {
  const { card } = show({ data }, { call: { signature, args: [] } });
  expect(card).toMatchObject({
    call: undefined,
    data,
    warnings: [expect.stringMatching(/not be decoded/)],
  });
});

test('the wallet gets no field that the card does not account for', () => {
  const { release } = show({ authorizationList: [{ address: B }], gasPrice: '0xffffffffff' });
  expect(release()).toEqual({ from: A, to: B, value: '0x1', chainId: '0x1' });
});

test.each([
  [{ from: B }, /another account/],
  [{ chainId: '0x2' }, /chain 2, which is not supported/],
  [{ value: '1000000000000000000' }, /malformed/],
  [{ to: 'bob' }, /malformed/],
])('no card is made for %j', (fields, message) => {
  expect(() => show(fields)).toThrow(message);
});
