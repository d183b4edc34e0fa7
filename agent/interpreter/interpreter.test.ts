import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { A, B, H, talk } from '../test-support/talk.js';

const hear = (line, options) => talk(line.split(' >> '), options);
const argsOf = async (line, options) => (await hear(line, options)).calls.map(({ args }) => args);

describe('a transfer', () => {
  test.each([
    ['send 0,5 ETH to $A', { amount: '0.5' }],
    ['send .5 eht to $A', { amount: '0.5' }],
    ['send 21 gwei to $A', { amount: '0.000000021' }],
    ['send 1.123456789012345678 ETH to $A', { amount: '1.123456789012345678' }],
    ['send over 2 ETH to $A on chain id 84532', { amount: '2', networkName: '84532' }],
    ['send 2 MATIC to $A on Amoy', { amount: '2', networkName: 'polygon-amoy' }],
    ['send 5 USDC to $A', { amount: '5', token: 'usdc' }],
    ['send 5 FLOKI to $A', { amount: '5', token: 'FLOKI' }],
    ['send 5 ETC to $A', { amount: '5', token: 'ETC' }],
    ['send 5 MATICX to $A', { amount: '5', token: 'MATICX' }],
    ['send EVR to $A >> 5', { amount: '5', token: 'EVR' }],
    ['send 5 tokens to $A >> $B', { amount: '5', token: B }],
    ['send 1 ETH to $A >> make it 2 instead', { amount: '2' }],
    ['send 1 ETH to $B >> actually, send it to $A', { amount: '1' }],
    ['send 1 ETH to $A >> actually on Base', { amount: '1', networkName: 'base-mainnet' }],
    ['I got 3 ETH from $B. Send 1 ETH to $A', { amount: '1' }],
  ])('reads "%s"', async (line, args) => {
    expect(await argsOf(line)).toEqual([{ to: A, ...args }]);
  });

  test.each([
    'send half of my ETH to $A',
    'send 10% to $A',
    'send 2k ETH to $A',
    'send 1/2 ETH to $A',
    'send 1e3 ETH to $A',
    'send 1 000 ETH to $A',
    'send 1-2 ETH to $A',
    'send 0 ETH to $A',
    'send $5 of ETH to $A',
    'send up to 1 ETH to $A',
    'send at least 1 ETH to $A',
    'send about 1 ETH to $A',
    'send ~1 ETH to $A',
    'send <1 ETH to $A',
    'send one ETH to $A at 5',
    'send two ETH to $A, wallet 3',
    'send 1 and a half ETH to $A',
    'send 1 ETH to $A tomorrow',
    'send 1 ETH to $A if gas is low',
    'send 1 ETH to $A or $B',
    'send 1 ETH from $A to $B',
    'send 1 ETH from $A',
    'send 1 ETH to anyone but $A',
    'send 1 ETH to Bob, not to $A',
    'send 1 ETH to $H',
    'send 1 ETH to him',
    'send 1 POL to $A',
    'send 1 ETH to $A on Fantom',
    'send 1 ETH to $A on Base or Optimism',
    '$A should send me 1 ETH',
    'ask $A to pay me 1 ETH',
    'request 1 ETH from $A',
    'I already sent 1 ETH to $A',
    'I got 3 ETH from $B. Send it to Bob',
    '$B sent me 3 ETH, send some to Bob',
    'how much would it cost to send 1 ETH to $A?',
    'cancel the transfer of 1 ETH to $A',
    'balance of $A >> send 1 ETH',
    'balance of $A >> send 1 ETH to Bob',
    'send 1 ETH to $A >> again',
    'send 1 ETH to $A >> $B',
    'send 1 ETH to $A >> 2',
    'send 1 ETH to $A >> send some to $B',
    'send 1 ETH to $A >> actually send 2 ETH to Bob',
    'send ETH to $A >> no >> 1',
    'send ETH to $A >> what is 1 ETH in euros?',
    'send ETH to $A >> send 1 ETH to Bob',
    'send 1 ETH >> what is the balance of $A?',
  ])('prepares nothing for "%s"', async (line) => {
    expect((await hear(line)).action).not.toMatch(/prepare/);
  });

  test('never holds an amount or a recipient that was not typed', async () => {
    const words = `send pay to from ETH POL USDC on Base and , . instead make it same address not
      1 0.25 7 $A $B Bob all balance call mint MyToken with`.split(/\s+/);
    const message = fc.array(fc.constantFrom(...words), { maxLength: 7 });
    const start = fc.constantFrom('', 'send', 'send 7 ETH', 'send to $A');
    const line = fc.tuple(start, message).map(([first, rest]) => [first, ...rest].join(' '));
    let prepared = 0;
    const property = fc.asyncProperty(
      fc.array(line, { minLength: 1, maxLength: 3 }),
      async (lines) => {
        const typed = lines.join(' ').replaceAll('$A', A).replaceAll('$B', B).split(' ');
        for (const { name, args } of (await talk(lines)).calls) {
          if (!/^prepare(Transaction|TokenTransfer)$/.test(name)) continue;
          expect(typed).toEqual(expect.arrayContaining([args.to, args.amount]));
          prepared++;
        }
      },
    );
    await fc.assert(property, { seed: 10, numRuns: 600 });
    expect(prepared).toBeGreaterThan(10);
  });
});

test.each([
  ['balance of $A on arbitrum testnet', [{ address: A, networkName: 'arbitrum-sepolia' }]],
  ['my USDC balance', [{ token: 'USDC' }]],
  ['my BNB balance', [{ networkName: 'bsc-mainnet' }]],
  ['balance of $A >> and its transactions', [{ address: A }]],
  ['balance of $A on Base >> and mine on Fuji?', [{ networkName: 'avalanche-fuji' }]],
  ['$B paid me yesterday. What is my balance?', [{}]],
  ['my last 3 transactions', [{ limit: '3' }]],
  ['gas on Base >> my balance there', [{ networkName: 'base-mainnet' }]],
  ['ETH in euros and yen >> and bitcoin?', [{ crypto: 'btc', currencies: 'eur,jpy' }]],
  ['details of $H >> try on Amoy', [{ hash: H, networkName: 'polygon-amoy' }]],
  ['add settlement for an escrow >> 5 >> 500 drops', [{ template: 'escrow', limit_drops: '500' }]],
  ['can a Xahau hook call my contract?', [{ involves_hook: true }]],
  ['what functions does Nope have', [{ contractName: 'Nope' }]],
  ['describe the Gold contract >> my Gold balance', [{ token: 'Gold' }]],
  ['build a tipping dapp on Evernode', [{ use_case: 'build a tipping dapp on Evernode' }]],
  ['top 3 reliable hosts in DE', [{ prefer: 'reputation', country: 'DE', limit: 3 }]],
  ['cost of 3 nodes for 2 days >> 0.5 EVR', [{ evr_per_moment: 0.5, moments: 48, nodes: 3 }]],
  ['generate a HotPocket poll called ballot', [{ template: 'voting', name: 'ballot' }]],
])('reads "%s"', async (line, args) => {
  expect(await argsOf(line)).toEqual(args);
});

test.each([
  ['call transfer on MyToken with $A, 100', { functionArgs: `["${A}","100"]` }],
  [
    'call transfer on MyToken with [[1, 2], "a, b", true]',
    { functionArgs: '[["1","2"],"a, b",true]' },
  ],
  [`MyToken.transfer(${2n ** 255n})`, { functionArgs: `["${2n ** 255n}"]` }],
  ['call transfer on MyToken with 1 and send 2 ETH', { functionArgs: '["1"]', valueEth: '2' }],
  ['call transfer on MyToken on Base >> none', { functionArgs: '[]', networkName: 'base-mainnet' }],
])('reads the call "%s"', async (line, args) => {
  expect(await argsOf(line)).toEqual([
    { contractName: 'MyToken', functionName: 'transfer', ...args },
  ]);
});

test('"the second one" is of the contracts that were listed', async () => {
  const contracts = [A, B].map((contractAddress) => ({
    contractName: 'Jar',
    contractAddress,
    networkName: 'anvil',
  }));
  const outputs = { listDeployedContracts: { count: 2, contracts } };
  expect(await argsOf('my contracts >> describe the second one', { outputs })).toEqual([
    { contractAddress: B, networkName: 'anvil' },
  ]);
});

test.each([
  ['switch to Base Sepolia', { network: 'base-sepolia' }],
  ['change network >> polygon', { network: 'polygon-mainnet' }],
  ['deploy my contract', { upload: 'deploy' }],
  ['is my contract safe?', { upload: 'audit' }],
  ['check my contract for determinism', { upload: 'check' }],
  ['which network am I on?', { text: expect.stringMatching('ethereum-sepolia') }],
  ['balance on Narnia', { calls: [], text: expect.stringMatching('called "Narnia"') }],
  [
    Array(5).fill('my balance, my address').join(', '),
    { calls: [], text: expect.stringMatching('at most 8') },
  ],
])('answers "%s" on the page', async (line, seen) => {
  expect(await hear(line)).toMatchObject(seen);
});

test('without a wallet, asks for what it would have given', async () => {
  const options = { wallet: undefined };
  expect(await argsOf('balance >> $A >> base', options)).toEqual([
    { address: A, networkName: 'base-mainnet' },
  ]);
  expect((await hear('send 1 ETH to $A', options)).text).toMatch('Connect a wallet');
});

test.each([
  ['double {"n": 2}', [{ n: 2 }]],
  ['Run the DOUBLE tool with n=2, label="a b"', [{ n: '2', label: 'a b' }]],
  ['double {"n":', []],
  ['double my money', []],
])('takes "%s" for a tool by name, or does not', async (line, args) => {
  expect(await argsOf(line, { tools: [{ name: 'double' }] })).toEqual(args);
});

test('any text gets an answer', async () => {
  const long = ['[', '"', '0x', '1,', 'a.', 'send ', 'f(', ' ', 'a-'].map((piece) =>
    piece.repeat(8000 / piece.length),
  );
  const property = fc.asyncProperty(
    fc.string({ unit: 'grapheme', maxLength: 40 }),
    async (text) => {
      const { action, text: reply, calls } = await talk(['call set on Jar', text]);
      expect(action === 'refusal' || reply !== '' || calls.length > 0).toBe(true);
    },
  );
  const examples = [...long, 'constructor', '__proto__'].map((text) => [text]);
  await fc.assert(property, { seed: 10, numRuns: 100, examples });
});
