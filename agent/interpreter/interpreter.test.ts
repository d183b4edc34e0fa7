import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { packagePath } from '../../core/index.js';
import { A, B, H, ME, talk } from '../test-support/talk.js';
import { listTools } from '../test-support/tools.js';
import { writtenAmount, writtenDuration, writtenRate } from '../test-support/written.js';

let tools;
beforeAll(async () => {
  tools = await listTools();
});

/** "@Vault" stands for an upload of Vault.sol. */
const upload = (name) => ({
  name: 'scanVulnerabilitiesApi',
  args: { source: `contract ${name} {}` },
  subject: `${name}.sol`,
});
const hear = (line, options) =>
  talk(
    tools,
    line.split(' >> ').map((text) => (text[0] === '@' ? upload(text.slice(1)) : text)),
    options,
  );

/** Without what the wallet fills in. */
const own = (args) =>
  Object.fromEntries(
    Object.entries(args).filter(([, value]) => value !== ME && value !== '11155111'),
  );
const argsOf = async (line, options) =>
  (await hear(line, options)).calls.map(({ args }) => own(args));

describe('a transfer', () => {
  test.each([
    ['send 0,5 ETH to $A', { amount: '0.5' }],
    ['send .5 eht to $A', { amount: '0.5' }],
    ['send 100 gwei to $A', { amount: '0.0000001' }],
    ['send 100 gwei >> $A', { amount: '0.0000001' }],
    ['send to $A >> 5 USDC', { amount: '5', token: 'USDC' }],
    ['send 1 USDC to $A >> make it 2 ETH instead', { amount: '2' }],
    ['send 2k ETH to $A', { amount: '2000' }],
    ['send 1e-3 ETH to $A', { amount: '0.001' }],
    ['send two ETH to $A', { amount: '2' }],
    ['send 1.123456789012345678 ETH to $A', { amount: '1.123456789012345678' }],
    ['send over 2 ETH to $A on chain id 84532', { amount: '2', networkName: '84532' }],
    ['send 2 MATIC to $A on Amoy', { amount: '2', networkName: 'polygon-amoy' }],
    ['send 5 USDC to $A', { amount: '5', token: 'USDC' }],
    ['send 5 FLOKI to $A', { amount: '5', token: 'FLOKI' }],
    ['send 5 ETC to $A', { amount: '5', token: 'ETC' }],
    ['send 5 ONE to $A', { amount: '5', token: 'ONE' }],
    ['send 5 MATICX to $A', { amount: '5', token: 'MATICX' }],
    ['send 5 tokens to $A >> $B', { amount: '5', token: B }],
    ['send 1 ETH to $A >> make it 2 instead', { amount: '2' }],
    ['send 1 ETH to $B >> actually, send it to $A', { amount: '1' }],
    ['send 1 ETH to $A >> actually on Base', { amount: '1', networkName: 'base-mainnet' }],
  ])('reads "%s"', async (line, args) => {
    expect(await argsOf(line)).toEqual([{ to: A, ...args }]);
  });

  test.each([
    'send half of my ETH to $A',
    'send 10% to $A',
    'send 1/2 ETH to $A',
    'send -1 ETH to $A',
    'send - 1 ETH to $A',
    'send 1 ETH to $A with 100 gwei gas',
    'send 1,000 ETH to $A',
    'send 1.500 ETH to $A',
    'send ½ ETH to $A',
    'send 5m ETH to $A',
    'send 1 ETH a day to $A',
    'send 1 ETH to $A in 5 minutes',
    'send 1 ETH to $A, but only if gas is low',
    'send 1 ETH on Zorb >> $A',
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
    expect((await hear(line)).calls.map(({ name }) => name).join()).not.toMatch(/prepare/);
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
        for (const { name, args } of (await talk(tools, lines)).calls) {
          if (!/^prepare(Transaction|TokenTransfer)$/.test(name)) continue;
          expect(typed).toEqual(expect.arrayContaining([args.to, args.amount]));
          prepared++;
        }
      },
    );
    await fc.assert(property, { seed: 10, numRuns: 120 });
    expect(prepared).toBeGreaterThan(0);
  });

  test('has the exact amount or asks, however it is written', async () => {
    const parts = fc.tuple(
      writtenAmount,
      fc.constantFrom(['ETH', 0], ['ether', 0], ['gwei', 9], ['wei', 18]),
      fc.nat(3),
    );
    let prepared = 0;
    const property = fc.asyncProperty(parts, async ([{ text, value }, [unit, shift], order]) => {
      const sum = `${text} ${unit}`;
      const line = [
        `send ${sum} to $A`,
        `pay $A ${sum}`,
        `to $A, please transfer ${sum}`,
        `send to $A >> ${sum}`,
      ][order];
      const { calls, forms } = await hear(line);
      expect(calls.length + forms.length).toBe(1);
      const { amount, to } = [...calls, ...forms][0].args;
      if (amount) expect(amount).toBe(value.div(10 ** shift).toFixed());
      expect(to).toBe(A);
      prepared += calls.length;
    });
    await fc.assert(property, { seed: 22, numRuns: 120 });
    expect(prepared).toBeGreaterThan(60);
  });
});

describe('a lease', () => {
  const totalOf = ({ evr_per_moment, moments, nodes }) => evr_per_moment * moments * nodes;

  test.each([
    ['cost of 3 nodes for 30 days at 0,002 EVR', 4.32],
    ['cost of 3 nodes for 30 days at 0.5 per day', 45],
    ['lease 3 nodes for 2 months at 2 per month', 12],
    ['cost of five nodes for 1,000 hours at 0.002 EVR', 10],
    ['cost of 1 node for 2 months and 15 days at 0.01 EVR', 18],
    ['cost of 3 nodes for a week at 1e-4 EVR per node per hour', 0.0504],
    ['cost of 3 nodes for 30 days >> 0.002', 4.32],
    ['lease cost nodes=3 moments=10 evr_per_moment=2', 60],
    ['cost of 3 nodes at 0.5 EVR a day >> 2 days', 3],
    ['cost of 3 nodes for 2 days at 0.5 EVR a day >> and at 0.01 EVR?', 1.44],
    ['cost of 3 nodes for 30 days at 0.002 EVR >> what about 5 nodes?', 7.2],
  ])('"%s" costs %d', async (line, total) => {
    expect((await argsOf(line)).map(totalOf)).toEqual([expect.closeTo(total, 9)]);
  });

  test.each([
    ['cost of 3 nodes for 30 days at -1 EVR', '"-1" is negative'],
    ['cost of 3 nodes for 30 days at 0.002 XAH', 'could not use "0.002 XAH"'],
    ['cost of 3 nodes for 30 days at $2', 'could not use "$'],
    ['cost of 3 nodes for a day at 6 EVR for all nodes', 'could not use "for all"'],
    ['cost of 3 nodes for a day at 6 EVR total', 'could not use "total"'],
    ['cost of 3 nodes for 1.000 hours at 1 EVR', 'more than one way'],
    ['cost of 3 nodes for half a day at 1 EVR', 'could not use "half'],
    ['cost of 3 or 5 nodes for 2 days at 1 EVR', 'could not use "3"'],
    ['cost of 3 nodes for 2 days at 1 EVR with a 10% discount', 'could not use "10% discount"'],
  ])('"%s" gets the form', async (line, why) => {
    expect(await hear(line)).toMatchObject({
      calls: [],
      forms: [{ text: expect.stringContaining(why) }],
    });
  });

  test('has the exact total or asks, however it is written', async () => {
    const nodes = fc.constantFrom(
      ['3 nodes', 3],
      ['five nodes', 5],
      ['1 node', 1],
      ['twelve instances', 12],
    );
    const order = fc.shuffledSubarray([0, 1, 2], { minLength: 3 });
    let priced = 0;
    const property = fc.asyncProperty(
      nodes,
      writtenDuration,
      writtenRate,
      order,
      fc.constantFrom(' ', ', '),
      async ([size, count], time, rate, places, gap) => {
        const parts = [size, `for ${time.text}`, `at ${rate.text}`];
        const { calls, forms } = await hear(
          `lease cost ${places.map((at) => parts[at]).join(gap)}`,
        );
        expect(calls.length + forms.length).toBe(1);
        const total = rate.value.times(time.hours).times(count).div(rate.hours).toNumber();
        for (const { args } of calls) expect(totalOf(args) / total).toBeCloseTo(1, 12);
        priced += calls.length;
      },
    );
    await fc.assert(property, { seed: 22, numRuns: 120 });
    expect(priced).toBeGreaterThan(60);
  });
});

test.each([
  ['balance of $A on arbitrum testnet', [{ address: A, networkName: 'arbitrum-sepolia' }]],
  ['my USDC balance', [{ token: 'USDC' }]],
  ['my BNB balance', [{ networkName: 'bsc-mainnet' }]],
  ['balance of $A >> and its transactions', [{ address: A }]],
  ['balance of $A on Base >> and mine on Fuji?', [{ networkName: 'avalanche-fuji' }]],
  ['the balance and transactions of $A', [{ address: A }, { address: A }]],
  ['my balance and the transactions of $A', [{}, { address: A }]],
  ['my last 3 transactions', [{ limit: 3 }]],
  ['gas on Base >> my balance there', [{ networkName: 'base-mainnet' }]],
  ['ETH in euros and yen >> and bitcoin?', [{ crypto: 'btc', currencies: 'eur,jpy' }]],
  ['details of $H >> try on Amoy', [{ hash: H, networkName: 'polygon-amoy' }]],
  ['add settlement for an escrow >> 5 XAH', [{ template: 'escrow', limit_drops: '5000000' }]],
  ['can the project use a Xahau hook?', [{ involves_hook: true }]],
  ['what functions does Nope have', [{ contractName: 'Nope' }]],
  ['describe the Gold contract >> my Gold balance', [{ token: 'Gold' }]],
  ['build a tipping dapp on Evernode', [{ use_case: 'build a tipping dapp on Evernode' }]],
  ['top 3 reliable hosts in DE', [{ prefer: 'reputation', country: 'DE', limit: 3 }]],
  ['find hosts in Germany under 0.01 EVR', [{ country: 'DE', max_evr_per_moment: 0.01 }]],
  ['five cheap hosts with 3 free slots', [{ limit: 5, prefer: 'cheap', min_slots: 3 }]],
  ['hosts for a cluster of five nodes', [{ cluster_size: 5 }]],
  ['generate a HotPocket poll called My Shop', [{ template: 'voting', name: 'My Shop' }]],
])('reads "%s"', async (line, args) => {
  expect(await argsOf(line)).toEqual(args);
});

test.each([
  ['hosts not in Germany', '"not"'],
  ['send 1 ETH to $A if gas is low', '"if gas is low"'],
  ['my transactions today', '"today"'],
  ['my balance yesterday', '"yesterday"'],
  ['my transactions over 2 ETH', '"over 2'],
  ['the price of 3 ETH', '"3"'],
  ['I need an escrow dApp for freelancers', '"freelancers"'],
  ['balance on Narnia', 'called "Narnia"'],
])('runs nothing for "%s", and says what it could not use', async (line, words) => {
  expect(await hear(line)).toMatchObject({
    calls: [],
    forms: [{ text: expect.stringContaining(words) }],
  });
});

test.each([
  'I need an escrow dApp',
  'build me an escrow contract',
  'can you write an escrow smart contract?',
  'I want to make an escrow app',
  'create an escrow',
  'new escrow project please',
  'set up an escrow service',
  'scaffold an escrow for Evernode',
])('gives a guest the project for "%s"', async (line) => {
  expect(await argsOf(line, { isGuest: true })).toEqual([{ template: 'escrow' }]);
});

describe('the subject', () => {
  const ESCROW = 'I need an escrow dApp';
  test.each([
    ['@Vault >> @Jar >> audit Vault', 'Vault.sol'],
    ['@Vault >> @Jar >> is the vault contract safe?', 'Vault.sol'],
    ['@Vault >> @Jar >> deploy the contract >> check Vault', 'Vault.sol'],
    ['@Vault >> @Jar >> audit it', 'Jar.sol'],
    ['@Vault >> @Jar >> audit the first one', 'Vault.sol'],
    ['@Vault >> @Jar >> describe Vault >> audit it', 'Vault.sol'],
    ['@Vault >> @Jar >> audit the contract >> Vault.sol', 'Vault.sol'],
    [`${ESCROW} >> @Vault >> is it safe?`, 'Vault.sol'],
    [`@Vault >> ${ESCROW} >> is it safe?`, 'mycontract (escrow)'],
    [`${ESCROW} >> make a voting dApp >> check it`, 'mycontract (voting)'],
    [`${ESCROW} >> make a voting dApp >> check the escrow`, 'mycontract (escrow)'],
    [
      `${ESCROW} >> make a voting dApp >> check the project >> mycontract (escrow)`,
      'mycontract (escrow)',
    ],
    [`${ESCROW} called My Shop >> make a voting dApp >> simulate My Shop`, 'my-shop (escrow)'],
    [`${ESCROW} >> check this: const now = Date.now(); save(now);`, 'pasted code'],
    [`${ESCROW} >> \`\`\`js\nconst now = Date.now();\n\`\`\``, 'pasted code'],
    [`${ESCROW} >> is this ok?\npragma solidity ^0.8.0;\ncontract Pot {}`, 'Pot.sol'],
  ])('of "%s" is %s', async (line, subject) => {
    expect([...new Set((await hear(line)).calls.map((call) => call.subject))]).toEqual([subject]);
  });

  test.each([
    ['@Vault >> @Jar >> audit the contract', { choices: ['Vault.sol', 'Jar.sol'] }],
    ['@Vault >> describe Jar >> audit it', { choices: ['Vault.sol'] }],
    ['@Vault >> audit Bank', { upload: { purpose: 'audit', file: undefined } }],
    ['@Vault >> audit a contract', { upload: { purpose: 'audit', file: undefined } }],
    ['@Vault >> @Jar >> deploy Vault', { upload: { file: { fileName: 'Vault.sol' } } }],
    [`${ESCROW} >> give me the zip`, { download: { files: { 'index.js': '// escrow' } } }],
  ])('of "%s" is not given to a tool', async (line, seen) => {
    expect(await hear(line)).toMatchObject({ calls: [], ...seen });
  });

  test('lends its functions to the next message', async () => {
    const contract = { contractName: 'Poll', contractAddress: B, functions: [{ name: 'vote' }] };
    expect(
      await argsOf('describe Poll >> vote 2', { outputs: { describeContracts: { contract } } }),
    ).toEqual([{ contractAddress: B, functionName: 'vote', functionArgs: '["2"]' }]);
  });

  test('may be "the second one" of the contracts that were listed, and "it" is neither', async () => {
    const contracts = [A, B].map((contractAddress) => ({
      contractName: 'Jar',
      contractAddress,
      networkName: 'anvil',
    }));
    const outputs = { listDeployedContracts: { count: 2, contracts } };
    expect(await argsOf('my contracts >> describe the second one', { outputs })).toEqual([
      { contractAddress: B, networkName: 'anvil' },
    ]);
    expect((await hear('my contracts >> call open on it', { outputs })).text).toMatch(
      'Which contract?',
    );
  });
});

test.each([
  ['call transfer on MyToken with $A, 100', { functionArgs: `["${A}","100"]` }],
  [
    'call transfer on MyToken with [[1, 2], "a, b", true]',
    { functionArgs: '[["1","2"],"a, b",true]' },
  ],
  [`MyToken.transfer(${2n ** 255n})`, { functionArgs: `["${2n ** 255n}"]` }],
  ['call transfer on MyToken with 2 million', { functionArgs: '["2000000"]' }],
  ['call transfer on MyToken with 1 and send 2 ETH', { functionArgs: '["1"]', valueEth: '2' }],
  ['call transfer on MyToken on Base >> none', { functionArgs: '[]', networkName: 'base-mainnet' }],
])('reads the call "%s"', async (line, args) => {
  expect(await argsOf(line)).toEqual([
    { contractName: 'MyToken', functionName: 'transfer', ...args },
  ]);
});

test.each(['Room 101', '1,000', '50 tokens', '2 days', 'the big one'])(
  'keeps the argument %s whole, in a form',
  async (text) => {
    expect(await hear(`call book on Hotel with ${text}`)).toMatchObject({
      calls: [],
      forms: [{ args: { functionArgs: JSON.stringify([text]) } }],
    });
  },
);

test.each([
  ['switch to Base Sepolia', { network: 'base-sepolia' }],
  ['change network >> polygon', { network: 'polygon-mainnet' }],
  ['deploy my contract', { upload: { purpose: 'deploy' } }],
  ['is my contract safe?', { upload: { purpose: 'audit' } }],
  ['check my contract for determinism', { upload: { purpose: 'check' } }],
  ['which network am I on?', { text: expect.stringMatching('ethereum-sepolia') }],
  [
    Array(5).fill('my balance, my address').join(', '),
    { calls: [], text: expect.stringMatching('at most 8') },
  ],
])('answers "%s" on the page', async (line, seen) => {
  expect(await hear(line)).toMatchObject(seen);
});

test('without a wallet, asks for what it would have given', async () => {
  const options = { isGuest: true };
  expect(await argsOf('balance >> $A >> base', options)).toEqual([
    { address: A, networkName: 'base-mainnet' },
  ]);
  expect((await hear('send 1 ETH to $A', options)).text).toMatch('Connect a wallet');
});

test("reaches a plugin's tool by its name, and by its description", async () => {
  const inputSchema = { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] };
  const double = { name: 'double', description: 'Double a number.', inputSchema };
  const say = (line) => talk([...tools, double], [line]);
  expect((await say('double {"n": 2}')).calls).toMatchObject([{ args: { n: 2 } }]);
  expect((await say('Run the DOUBLE tool with n=2')).calls).toMatchObject([{ args: { n: '2' } }]);
  expect((await say('please double the number 21')).calls).toMatchObject([{ args: { n: 21 } }]);
  expect((await say('double')).forms).toMatchObject([{ name: 'double', asked: ['n'] }]);
  expect((await say('double {"n":')).text).toMatch('not valid JSON');
});

test('any text gets an answer', async () => {
  const long = ['[', '{', '"', '0x', '1,', 'a.', 'send ', 'f(', 'a-', '1 day ', 'one ', 'zq '].map(
    (piece) => piece.repeat(8000 / piece.length),
  );
  const property = fc.asyncProperty(
    fc.string({ unit: 'grapheme', maxLength: 40 }),
    async (text) => {
      const { text: reply, calls } = await talk(tools, ['call set on Jar', text]);
      expect(reply !== '' || calls.length > 0).toBe(true);
    },
  );
  const examples = [...long, 'constructor', '__proto__'].map((text) => [text]);
  await fc.assert(property, { seed: 10, numRuns: 60, examples });
});

describe('a running dApp', () => {
  const tenant = 'rHb9CJAWyB4rj91VRWn96DkukG4bwdtyTh';
  const [a, b] = ['wss://a.example:26201', 'wss://[::1]:8081'];
  const extend_to = '2030-03-01';

  test.each([
    [`is ${a} down?`, { urls: [a] }],
    [`check the health of ${a}, and ${b}.`, { urls: [a, b] }],
    [`why is my cluster not closing ledgers? ${a} ${b}`, { urls: [a, b] }],
    ['status of localhost:8081', { urls: ['localhost:8081'] }],
    [`is my cluster healthy? >> ${a} ${b}`, { urls: [a, b] }],
    [`watch ${a} for 2 minutes with threshold 60%`, { urls: [a], seconds: 120, threshold: 60 }],
    [`inspect ${a} >> list the templates >> which node is behind?`, { urls: [a] }],
    [`when does my lease run out? >> ${tenant}`, { tenant }],
    [`leases of tenant ${tenant} on testnet`, { tenant, network: 'testnet' }],
    [`how much to renew the leases of ${tenant} until ${extend_to}?`, { tenant, extend_to }],
    [`leases of ${tenant} >> renew them >> ${extend_to}`, { tenant, extend_to }],
  ])('reads "%s"', async (line, args) => {
    expect(await argsOf(line, { isGuest: true })).toEqual([args]);
  });

  test.each([
    `extend the leases of ${tenant} by 30 days`,
    `leases of ${tenant} that expire before ${extend_to}`,
    'check https://example.com',
    'when does my apartment lease expire?',
    'is my diet healthy?',
  ])('runs nothing for "%s"', async (line) => {
    expect(await argsOf(line)).toEqual([]);
  });

  test.each(['is my # lagging?', 'why has my # stopped?', 'why is my # down?', 'is my # healthy?'])(
    'takes "%s" to be about a cluster only if it is',
    async (question) => {
      for (const thing of ['wallet', 'MetaMask', 'account', 'transaction']) {
        const { action, text } = await hear(question.replace('#', thing));
        expect([thing, `${action} ${text}`]).toEqual([
          thing,
          expect.not.stringMatching(/cluster|host/),
        ]);
      }
      const { action, text } = await hear(question.replace('#', 'cluster'));
      expect(`${action} ${text}`).toMatch(/cluster/);
    },
  );
});

const groups = readFileSync(packagePath('agent/interpreter/fixtures/phrasings.txt'), 'utf8')
  .split(/^\[/m)
  .slice(1)
  .map((group) => group.trim().split(/\r?\n/))
  .map(([label, ...lines]) => [label.slice(0, -1), lines]);

test.each(groups)('phrasings of %s', async (label, lines) => {
  const misses = [];
  for (const line of lines) {
    const { action, calls } = await hear(line);
    const isAsking = label === 'reply' && action !== 'refusal' && calls.length === 0;
    if (action !== label && !isAsking) misses.push(`${line} => ${action}`);
  }
  expect(misses).toEqual([]);
});
