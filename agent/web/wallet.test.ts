import { afterEach, beforeAll, expect, test } from '@jest/globals';
import { until } from '../../test/serve.js';
import { NOTICE, startChain, startChat } from '../test-support/chat.js';
import { describeInChromium, openPage } from './test-support/browser.js';
import { press, see } from './test-support/chat-page.js';

const SEPOLIA = 11155111;
const FEES = { maxFeePerGas: '0xffffffffff', maxPriorityFeePerGas: '0xffffffffff' };
const LEAP = new URL('test-support/leap.js', import.meta.url);

describeInChromium('the page and a wallet', () => {
  let chat, anvil, alice, bob, ui;
  beforeAll(async () => {
    const chains = { 31337: await startChain(), [SEPOLIA]: await startChain({ chainId: SEPOLIA }) };
    chat = await startChat({ chains, env: { NODE_OPTIONS: `--import=${LEAP}` } });
    ({ anvil } = chat);
    [alice, bob] = anvil.accounts;
  });
  afterEach(async () => {
    await ui.close();
    await anvil.rpc('evm_setAutomine', [true]);
  });

  async function withCard() {
    ui = await openPage(chat, { account: alice });
    await ui.signIn();
    await ui.say(`send 1 ETH to ${bob}`);
    return ui.panel('Send 1 ETH');
  }

  test('with none, says so', async () => {
    ui = await openPage(chat);
    await press(ui.page, 'Deploy');
    await see(ui.dialog, 'No wallet was found');
  });

  test('finds one that only sets window.ethereum, and survives a declined sign-in', async () => {
    ui = await openPage(chat, { account: alice, isLegacy: true });
    ui.wallet.declines = 'personal_sign';
    await press(ui.page, 'Connect wallet');
    await press(ui.dialog, 'Browser wallet');
    await see(ui.dialog, 'You declined in your wallet.');
    await ui.shoot('wallet-declined');
    await press(ui.dialog, 'Browser wallet');
    await see(ui.page.getByRole('banner'), '0xf39F…2266');
  });

  test('a card dies with a change of chain, and a change of account signs out', async () => {
    const card = await withCard();
    await ui.wallet.change({ chainId: 5 });
    await see(card, /^Void/);
    await see(ui.page.getByRole('banner'), 'Unsupported chain 5');
    expect(await card.getByRole('button').count()).toBe(0);

    await ui.wallet.change({ account: bob });
    await see(ui.page, 'you are signed out');
    await see(ui.page, 'Connect wallet');
    await ui.shoot('void');
  });

  test('a change of account that the wallet does not announce is caught at Confirm', async () => {
    const card = await withCard();
    ui.wallet.account = bob;
    await press(card, 'Confirm');
    await see(card, /^Void/);
    expect(ui.wallet.paramsOf('eth_sendTransaction')).toEqual([]);
  });

  test('an open card outlives a reload, and a double click sends it once', async () => {
    const card = await withCard();
    await ui.page.reload();
    await see(card, /^Expires in [45]:/);
    await card.getByRole('button', { name: 'Confirm' }).dblclick();
    await see(card, /^Sent$/);
    expect(ui.wallet.sent).toHaveLength(1);
  });

  test('a card expires while it is on the page', async () => {
    const card = await withCard();
    chat.child.kill('SIGUSR2');
    await ui.page.clock.setFixedTime(Date.now() + 10 * 60_000);
    await see(card, 'Expired').finally(() => chat.child.kill('SIGUSR2'));
    expect(await card.getByRole('button').count()).toBe(0);
  });

  test('a lost session ends the sign-in, and keeps what was typed', async () => {
    await withCard();
    await ui.page.context().clearCookies();
    await ui.say('my balance');
    await see(ui.page, 'The session has ended.');
    await see(ui.page, 'Connect wallet');
    expect(await ui.message.inputValue()).toBe('my balance');
  });

  test('a transfer that is mined while the server restarts gets its receipt, and no "try again"', async () => {
    const first = await startChat({ chains: chat.chains });
    ui = await openPage(first, { account: alice });
    await ui.signIn();
    await ui.say(`send 1 ETH to ${bob}`);
    ui.wallet.whileSigning = async () => {
      await first.stop();
      await startChat({ chains: chat.chains, args: ['--port', new URL(first.url).port] });
    };
    await press(ui.panel('Send 1 ETH'), 'Confirm');
    await see(ui.panel('Receipt'), 'Confirmed');
    await ui.panel('Receipt').getByTitle(ui.wallet.sent[0]).waitFor();
    await ui.shoot('receipt');
    expect(await ui.page.getByText(/again/i).count()).toBe(0);
    expect(await ui.page.getByRole('button', { name: 'Confirm' }).count()).toBe(0);
  });

  test('a form shows what was understood, and a card is cancelled in words', async () => {
    ui = await openPage(chat, { account: alice });
    await ui.signIn();
    await ui.say(`send 1 ETH to ${bob} if gas is low`);
    const form = ui.panel('Transfer form');
    await see(form, 'I could not use "if gas is low"');
    expect(await form.getByLabel('to', { exact: true }).inputValue()).toBe(bob);
    await ui.shoot('form');
    await form.getByLabel('amount').fill('1.5');
    await ui.turn(() => press(form, 'Run'));
    await see(ui.panel('Send 1.5 ETH'), 'Needs your confirmation');
    await ui.say('cancel the 1.5 ETH transfer');
    await see(ui.panel('Send 1.5 ETH'), 'Cancelled');
  });

  test('an upload has an Audit button, and each audit names its file', async () => {
    ui = await openPage(chat, { account: alice });
    await ui.signIn();
    await press(ui.page, 'Deploy');
    await ui.upload({ name: 'Notice.sol', mimeType: 'text/plain', buffer: Buffer.from(NOTICE) });
    await ui.turn(() => press(ui.dialog, 'Audit'));
    await see(ui.panel('Audit').getByRole('heading'), 'Notice.sol');
    await press(ui.page, 'Deploy');
    await ui.prepareVault('label', '1');
    await ui.turn(() => press(ui.log, 'Audit it'));
    await see(ui.panel('Audit').getByRole('heading'), 'Vault.sol');
    await ui.shoot('audit-named');
    await ui.say('audit Notice');
    await see(ui.panel('Audit').getByRole('heading'), 'Notice.sol');
  });

  test('follows a transaction to its replacement', async () => {
    const card = await withCard();
    await anvil.rpc('evm_setAutomine', [false]);
    const nonce = await anvil.rpc('eth_getTransactionCount', [alice, 'latest']);
    const item = await ui.confirm(card);
    await until(() => ui.page.evaluate(() => JSON.stringify(localStorage).includes('nonce')));
    const cancel = await anvil.rpc('eth_sendTransaction', [
      { from: alice, to: alice, nonce, ...FEES },
    ]);
    await anvil.rpc('evm_mine');
    await see(item, 'Replaced');
    await item.getByTitle(cancel).waitFor();
    await ui.shoot('replaced');

    await press(item, 'Remove from this list');
    await ui.page.reload();
    await see(ui.transactions, 'What you send is followed here');
  });

  test('follows a sped-up deployment, and registers it', async () => {
    ui = await openPage(chat, { account: bob });
    await ui.signIn();
    await press(ui.page, 'Deploy');
    const card = await ui.prepareVault('quick', '5');
    await anvil.rpc('evm_setAutomine', [false]);
    const nonce = await anvil.rpc('eth_getTransactionCount', [bob, 'latest']);
    await ui.confirm(card);
    await until(() => ui.page.evaluate(() => JSON.stringify(localStorage).includes('nonce')));
    const [first] = ui.wallet.paramsOf('eth_sendTransaction');
    ui.wallet.sent.push(await anvil.rpc('eth_sendTransaction', [{ ...first, nonce, ...FEES }]));
    await anvil.rpc('anvil_mine', [3]);
    await see(ui.lastSent(), 'Confirmed');
    await see(ui.lastSent(), 'sped up');
    await see(ui.contracts, 'Vault');
    await ui.shoot('sped-up');
  });

  test('deploys, calls from the list of contracts, and follows a call to its failure', async () => {
    ui = await openPage(chat, { account: alice });
    await ui.signIn();
    await press(ui.page, 'Deploy');
    const upload = (name, buffer) => ui.upload({ name, mimeType: 'text/plain', buffer });
    await upload('Broken.sol', Buffer.from('contract Broken {\n  uint x\n}'));
    await see(ui.dialog.getByRole('alert'), /Broken\.sol:3/);
    await ui.shoot('compile-error');
    await upload('Notice.SOL', Buffer.from(`\ufeff${NOTICE.replaceAll('\n', '\r\n')}`, 'utf16le'));
    await ui.dialog.getByLabel('first').fill('left \u202ethgir');
    await ui.turn(() => press(ui.dialog, 'Prepare on Anvil'));
    await see(ui.panel('Deploy Notice'), 'left \\u{202e}thgir');
    await ui.confirm(ui.panel('Deploy Notice'));

    await ui.turn(() => ui.contracts.getByRole('button', { name: /Notice/ }).click());
    const contract = ui.panel('Contract');
    await contract.getByText('before(uint256)').click();
    await contract
      .getByLabel('lastBlock')
      .fill(String(Number(await anvil.rpc('eth_blockNumber')) + 1));
    await ui.shoot('contract');
    await ui.turn(() => press(contract, 'Prepare'));
    await anvil.rpc('anvil_mine', [3]);
    await see(await ui.confirm(ui.panel('Call before')), 'Failed');
    await ui.say('show my last transactions');
    await see(ui.panel('Transactions').getByRole('row').nth(1), 'failed');
    await ui.shoot('failed');
    await ui.say('show the details of that transaction');
    await see(ui.panel('Transaction'), 'too late');
    await ui.shoot('details');
  });

  test('a wrong constructor argument is named, and the others are kept', async () => {
    ui = await openPage(chat, { account: alice });
    await ui.signIn();
    await press(ui.page, 'Deploy');
    await ui.prepareVault('kept', '1.5');
    await see(ui.dialog.getByRole('alert'), 'firstLimit must be of type uint256');
    expect(await ui.dialog.getByLabel('firstLabel').inputValue()).toBe('kept');
  });

  test('switches from the header, links to the explorer, and signs out', async () => {
    ui = await openPage(chat, { account: alice });
    await ui.signIn();
    const openWallet = () => ui.page.getByRole('button', { name: /0xf39F/ }).click();
    await openWallet();
    await ui.dialog.getByLabel('Network').selectOption(String(SEPOLIA));
    await ui.shoot('account');
    await press(ui.dialog, 'Switch network');
    await ui.dialog.waitFor({ state: 'detached' });
    await ui.say(`send 1 ETH to ${bob}`);
    const item = await ui.confirm(ui.panel('Send 1 ETH'));
    expect(await item.getByRole('link').getAttribute('href')).toBe(
      `https://sepolia.etherscan.io/tx/${ui.wallet.sent[0]}`,
    );

    await openWallet();
    await press(ui.dialog, 'Sign out');
    await see(ui.page, 'What do you want to do?');
    expect(await ui.log.textContent()).toBe('');
  });

  test('a server for named accounts admits only those', async () => {
    const closed = await startChat({ chains: chat.chains, args: ['--allow-account', alice] });
    ui = await openPage(closed, { account: bob });
    expect(await ui.message.isDisabled()).toBe(true);
    await press(ui.page, 'Connect wallet');
    await press(ui.dialog, 'Test wallet');
    await see(ui.dialog, 'may not use this server');
    ui.wallet.account = alice;
    await press(ui.dialog, 'Test wallet');
    await ui.say('my balance');
    await see(ui.panel('Balance'), alice);

    await closed.stop();
    await ui.message.fill('kept');
    await ui.message.press('Enter');
    await see(ui.page, 'The server does not answer.');
    expect(await ui.message.inputValue()).toBe('kept');
  });
});
