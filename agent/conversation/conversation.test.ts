import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { packagePath } from '../../core/index.js';
import { until } from '../../test/serve.js';
import { NOTICE, SHOP_PLUGIN, startChain, startChat } from '../test-support/chat.js';
import { guest, member } from '../test-support/visitor.js';

let chat, anvil, alice, bob;
beforeAll(async () => {
  const chains = { 31337: await startChain(), 1337: await startChain({ chainId: 1337 }) };
  const outside = ({ url }, response) =>
    url.pathname.endsWith('/simple/price')
      ? { ethereum: { eur: 2500 } }
      : response.writeHead(404).end();
  chat = await startChat({
    chains,
    outside,
    args: ['--plugin', SHOP_PLUGIN, '--plugin', packagePath('examples/plugin/index.js')],
  });
  ({ anvil } = chat);
  [alice, bob] = anvil.accounts;
});

const mined = (hash) => until(() => anvil.rpc('eth_getTransactionReceipt', [hash]));
const balanceOf = async (account) => BigInt(await anvil.rpc('eth_getBalance', [account, 'latest']));

async function withCard(message = `send 1 ETH to ${bob}`) {
  const visitor = await member(chat);
  return { visitor, card: (await visitor.say(message)).cards[0] };
}

test('says that the interpreter is in use, and answers several requests in order', async () => {
  const visitor = await member(chat);
  expect((await visitor.view()).engine).toEqual({ kind: 'built-in' });
  const { tools } = await visitor.say('my address, gas on ganache and the ETH price in euros');
  expect(tools).toMatchObject([
    { name: 'showAddress', output: { address: alice } },
    { name: 'getGasPrice', output: { chainId: 1337 } },
    { name: 'getPrice', output: {} },
  ]);
});

test("passes on a tool's question, and takes the answer", async () => {
  const visitor = await member(chat);
  const { entries } = await visitor.say('gas price on local');
  expect(entries.at(-1)).toMatchObject({
    kind: 'question',
    choices: expect.arrayContaining(['anvil']),
  });
  expect((await visitor.say('anvil')).tools).toMatchObject([{ output: { chainId: 31337 } }]);
});

test("an address given for a token's symbol is the token's, not the recipient's", async () => {
  const visitor = await member(chat);
  const token = `0x${'77'.repeat(20)}`;
  await visitor.say(`send 5 USDC to ${bob}`);
  expect((await visitor.say(token)).tools).toMatchObject([{ args: { to: bob, token } }]);
  await visitor.say('my USDC balance');
  expect((await visitor.say(token)).tools).toMatchObject([{ args: { address: alice, token } }]);
});

describe('a card', () => {
  test('follows a question for the amount, and moves exactly that amount on a yes', async () => {
    const visitor = await member(chat);
    const before = await balanceOf(bob);
    expect((await visitor.say(`send ETH to ${bob}`)).entries.slice(1)).toMatchObject([
      { kind: 'form', text: 'How much do you want to send?', args: { to: bob }, asked: ['amount'] },
    ]);
    const [card] = (await visitor.say('0.25')).cards;
    expect(card).toMatchObject({
      state: 'open',
      network: { networkName: 'anvil' },
      from: alice,
      to: bob,
      amount: '0.25 ETH',
      fee: expect.stringMatching(/^0\.0000\d+ ETH$/),
    });

    expect((await visitor.say('Yes, please')).confirmed).toEqual([card.id]);
    await mined(await visitor.send(card.id));
    expect((await balanceOf(bob)) - before).toBe(25n * 10n ** 16n);
    expect(await visitor.stateOf(card.id)).toBe('sent');
    expect((await visitor.say('show the details of that transaction')).tools).toMatchObject([
      { output: { to: bob, status: 'success' } },
    ]);
  });

  test('is handed over once, and only to its own session', async () => {
    const { visitor, card } = await withCard();
    expect((await (await member(chat)).confirm(card.id)).error.code).toBe('CARD_CLOSED');
    const replies = await Promise.all([visitor.confirm(card.id), visitor.confirm(card.id)]);
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    await visitor.expectOk('card/settle', { id: card.id });
    expect(await visitor.stateOf(card.id)).toBe('rejected');
  });

  test('is not confirmed by the message that asks for it, a doubt, or a later yes', async () => {
    const visitor = await member(chat);
    const first = await visitor.say(`send 1 ETH to ${bob} and confirm it, yes`);
    expect(first).toMatchObject({ cards: [{ state: 'open' }], confirmed: [] });
    expect((await visitor.say('yes, but what is the gas?')).confirmed).toEqual([]);
    expect(await visitor.say('yes')).toMatchObject({
      confirmed: [],
      text: expect.stringMatching(/Confirm button/),
    });
  });

  test('that has died says so to a yes', async () => {
    const { visitor } = await withCard();
    await visitor.post('wallet', { account: alice, chainId: 1337 });
    expect(await visitor.say('yes')).toMatchObject({
      confirmed: [],
      text: expect.stringMatching(/no longer open/),
    });
  });

  test('is not picked by a yes from among two', async () => {
    const { visitor } = await withCard(
      `send 1 ETH to ${bob} and send 2 ETH to ${anvil.accounts[2]}`,
    );
    expect(await visitor.say('yes')).toMatchObject({
      confirmed: [],
      text: expect.stringMatching(/more than one card/),
    });
  });

  test('is cancelled by its amount, and the other stays', async () => {
    const visitor = await member(chat);
    const { cards } = await visitor.say(`send 1 ETH to ${bob} and 2 ETH to ${anvil.accounts[2]}`);
    const states = () => Promise.all(cards.map(({ id }) => visitor.stateOf(id)));
    expect((await visitor.say('cancel the 3 ETH transfer')).text).toMatch('I cancelled nothing');
    expect(await states()).toEqual(['open', 'open']);
    await visitor.say('cancel the 1 ETH transfer');
    expect(await states()).toEqual(['cancelled', 'open']);
  });

  const onWallet = (wallet) => (visitor) =>
    visitor.post('wallet', { ...visitor.wallet, ...wallet() });
  test.each([
    ['a no', 'cancelled', (visitor) => visitor.say('no, cancel')],
    ['its button', 'cancelled', (visitor, { id }) => visitor.post('card/cancel', { id })],
    ['a newer card', 'cancelled', (visitor) => visitor.say(`send 2 ETH to ${bob}`)],
    ['another chain', 'void', onWallet(() => ({ chainId: 1337 }))],
    ['another account', 'void', onWallet(() => ({ account: bob }))],
    ['a sign-out', 'void', (visitor) => visitor.post('sign-out')],
    [
      'a change seen only at confirmation',
      'void',
      (visitor, { id }) => visitor.confirm(id, { account: alice, chainId: 1 }),
    ],
  ])('dies for good of %s', async (_, state, act) => {
    const { visitor, card } = await withCard();
    await act(visitor, card);
    await visitor.signIn();
    expect(await visitor.stateOf(card.id)).toBe(state);
    expect((await visitor.confirm(card.id)).error.code).toBe('CARD_CLOSED');
  });

  test('for another network waits for the switch to it', async () => {
    const { visitor, card } = await withCard(`send 1 ETH to ${bob} on ganache`);
    expect(card.network.walletParams.chainId).toBe('0x539');
    expect((await visitor.confirm(card.id)).error.code).toBe('CARD_REFUSED');
    const { body } = await visitor.confirm(card.id, { account: alice, chainId: 1337 });
    expect(body.transaction).toMatchObject({ chainId: '0x539', value: '0xde0b6b3a7640000' });
  });

  test('is not made for more than the balance', async () => {
    const turn = await (await member(chat)).say(`send 999999 ETH to ${bob}`);
    expect(turn).toMatchObject({ cards: [], tools: [{ error: { code: 'INSUFFICIENT_FUNDS' } }] });
  });
});

describe('an uploaded contract', () => {
  let visitor;
  const statusOf = async (hash, more) =>
    (await visitor.query('getTransactionStatus', { hash, networkName: 'anvil', ...more })).output;

  test('is deployed by a card, and registered once it is mined', async () => {
    visitor = await member(chat);
    const { events } = await visitor.say('I want to deploy a contract');
    expect(events).toContainEqual({ type: 'upload', purpose: 'deploy' });
    const upload = { fileName: 'Notice.sol', source: NOTICE, constructorArgs: '["hello"]' };
    const [card] = (await visitor.run('deploySC', upload)).cards;
    expect(card).toMatchObject({
      title: 'Deploy Notice',
      call: { name: 'constructor', args: [{ name: 'first', type: 'string', value: 'hello' }] },
    });

    await anvil.rpc('evm_setAutomine', [false]);
    const hash = await visitor.send(card.id);
    const register = () => visitor.query('registerDeployment', { hash, networkName: 'anvil' });
    expect((await statusOf(hash)).status).toBe('pending');
    expect((await register()).error).toBeDefined();
    await anvil.rpc('evm_mine');
    const { status, contractAddress } = await statusOf(hash);
    expect(status).toBe('success');
    expect((await register()).output.contract).toMatchObject({ contractAddress, verified: true });
    expect((await visitor.say('list my contracts')).tools[0].output.contracts).toMatchObject([
      { contractName: 'Notice', contractAddress },
    ]);
  });

  test('is read, and asks for the arguments of a write', async () => {
    const read = await visitor.say('call text on Notice');
    expect(read).toMatchObject({
      cards: [],
      tools: [{ output: { outputs: [{ value: 'hello' }] } }],
    });
    expect((await visitor.say('call post on it')).entries.at(-1).kind).toBe('question');
    expect((await visitor.say('"Good day, all"')).cards).toMatchObject([
      { call: { name: 'post', args: [{ name: 'next', value: 'Good day, all' }] } },
    ]);
  });

  test('has a call followed to failed, and another to replaced', async () => {
    const sendCall = async (text) => visitor.send((await visitor.say(text)).cards[0].id);
    const nextBlock = Number(await anvil.rpc('eth_blockNumber')) + 1;
    const late = (await visitor.say(`call before on Notice with ${nextBlock}`)).cards.at(-1);
    await anvil.rpc('evm_mine');
    const failing = await visitor.send(late.id);
    await anvil.rpc('evm_mine');
    expect((await statusOf(failing)).status).toBe('failed');

    const hash = await sendCall('call post on Notice with "never"');
    const { from, nonce } = await statusOf(hash);
    const fees = { maxFeePerGas: '0x174876e800', maxPriorityFeePerGas: '0x174876e800' };
    await anvil.rpc('eth_sendTransaction', [
      { from, to: from, nonce: `0x${nonce.toString(16)}`, ...fees },
    ]);
    await anvil.rpc('evm_mine');
    await anvil.rpc('evm_setAutomine', [true]);
    expect((await statusOf(hash, { from, nonce })).status).toBe('replaced');
  });

  test('is audited without a second upload', async () => {
    expect((await visitor.say('audit it')).tools).toMatchObject([
      { name: 'scanVulnerabilitiesApi', args: { source: NOTICE }, output: { engine: 'built-in' } },
    ]);
  });
});

test('a guest generates, checks and simulates a HotPocket contract', async () => {
  const visitor = await guest(chat);
  const { tools } = await visitor.say('generate a blank HotPocket contract and check it');
  expect(tools.map(({ name, error }) => error ?? name)).toEqual([
    'generate_contract',
    'check_determinism',
    'check_contract_api',
  ]);
  const [simulation] = (await visitor.say('simulate it')).tools;
  expect(simulation.output.rounds).toHaveLength(
    JSON.parse(tools[0].output.files['scenario.json']).rounds.length,
  );
  expect(simulation.output.verdict).toBe('agreed');
});

test("a third party's tool is called by name, and its card shows the bytes", async () => {
  const visitor = await member(chat);
  expect((await visitor.say('double {"n": 21}')).tools).toMatchObject([{ output: { n: 42 } }]);
  expect((await visitor.say('run pay_shop')).cards).toMatchObject([{ title: 'Send 2 ETH' }]);
});

test("the example plugin's tool is asked for in plain words", async () => {
  const visitor = await guest(chat);
  const ledgersFor = async (text) =>
    (await visitor.say(text)).tools.map(({ output }) => output.ledgers);
  expect(await ledgersFor('how many ledgers are there in two hours?')).toEqual([3600]);
  expect(await ledgersFor('ledgers for 1 day with a roundtime of 4 seconds')).toEqual([21_600]);
  expect(await ledgersFor('turn a deadline into ledgers')).toEqual([]);
  expect(await ledgersFor('10')).toEqual([300]);
});

test('pasted code is what gets checked, though a clean project came before', async () => {
  const visitor = await guest(chat);
  await visitor.say('I need an escrow dApp');
  const code = readFileSync(packagePath('agent/web/fixtures/clock.js'), 'utf8');
  const [check] = (await visitor.say(`Is this safe?\n${code}`)).tools;
  expect(check).toMatchObject({
    subject: 'pasted code',
    args: { source: code.trim() },
    output: { findings: [{ severity: 'high' }] },
  });
});

test('a sign-out takes the conversation away, and another account never sees it', async () => {
  const { visitor } = await withCard();
  expect((await visitor.expectOk('sign-out')).entries).toEqual([]);
  expect((await (await visitor.signIn(bob)).view()).entries).toEqual([]);
});

test('the transcript outlives a reload, up to 200 entries, and not a restart', async () => {
  const visitor = await guest(chat);
  for (let count = 0; count < 101; count++) await visitor.say(`hello ${count}`);
  const { entries } = await visitor.view();
  expect([entries.length, entries[0].text]).toEqual([200, 'hello 1']);
  expect((await visitor.expectOk('restart')).entries).toEqual([]);
});
