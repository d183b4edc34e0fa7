import { readFileSync } from 'node:fs';
import { afterEach, beforeAll, expect, test } from '@jest/globals';
import { applyPatch } from 'diff';
import { row, serveRows } from '../../plugins/hosts/test-support/onledger.js';
import { tempFolder } from '../../test/cli.js';
import { until } from '../../test/serve.js';
import { NOTICE, startChat, startModel } from '../test-support/chat.js';
import { byMessage, calls, isClassifier } from '../test-support/script.js';
import { describeInChromium, openPage } from './test-support/browser.js';
import { fixture, press, see } from './test-support/chat-page.js';

const CLOCK = readFileSync(fixture('clock.js'), 'utf8');
const PHONE = { width: 360, height: 720 };
const HOSTS = [
  row('a', { leaseAmount: '0.0000001', leaseDrops: 0, availableInstances: 9 }),
  row('b', { leaseAmount: '0.002', leaseDrops: 2000, availableInstances: 10, countryCode: 'NL' }),
  row('c', { leaseAmount: '0.01', leaseDrops: 10_000, availableInstances: 2, countryCode: 'US' }),
];

describeInChromium('the page', () => {
  let chat, ui;
  beforeAll(async () => {
    const hosts = serveRows(HOSTS);
    const outside = (request, response) =>
      request.url.pathname.startsWith('/coingecko')
        ? new Promise(() => undefined)
        : hosts(request, response);
    chat = await startChat({ outside });
  });
  afterEach(() => ui.close());

  async function explore(tool, fields = {}) {
    await ui.go('Tools');
    await ui.explorer.getByLabel('Tool', { exact: true }).selectOption(tool);
    for (const [name, value] of Object.entries(fields)) {
      await ui.explorer.getByLabel(name, { exact: true }).fill(value);
    }
    await press(ui.explorer, 'Call');
  }

  test('checks a folder, and shows a finding on its line with its trace', async () => {
    ui = await openPage(chat, { colorScheme: 'dark' });
    const secret = { '.secrets.json': '{}', 'node_modules/a/index.js': '' };
    await press(ui.page, 'Check');
    await ui.dialog
      .getByLabel('Choose a folder')
      .setInputFiles(tempFolder({ 'src/index.js': CLOCK, ...secret }));
    await see(ui.dialog, /^src\/index\.js$/);
    await ui.shoot('check-dialog');
    await ui.turn(() => press(ui.dialog, 'Run the checks'));

    const findings = ui.panel('Determinism check').getByLabel('Findings');
    expect(await findings.locator('mark').first().textContent()).toMatch(/^9.*Date\.now\(\)/);
    await see(findings.getByLabel('Trace'), "fs.writeFileSync('note.json'");
    await until(async () => (await ui.panel('Determinism check').boundingBox()).y > 0);
    await ui.shoot('findings');
  });

  test('shows hosts in a table that sorts by number, and the cost of a lease', async () => {
    ui = await openPage(chat);
    await ui.turn(() => press(ui.page, 'Find cheap Evernode hosts'));
    const table = ui.page.getByRole('table', { name: 'Hosts' });
    const column = (at) => table.locator(`td:nth-child(${at})`).allTextContents();
    expect(await column(2)).toEqual(['0.0000001', '0.002', '0.01']);
    await press(table, 'Slots');
    expect(await column(3)).toEqual(['2', '9', '10']);
    await press(table, 'Slots');
    expect(await column(3)).toEqual(['10', '9', '2']);
    expect(await table.locator('[aria-sort=descending]').textContent()).toBe('Slots');
    await ui.shoot('hosts');

    await ui.say('lease cost of 3 nodes for 30 days at 0.002 EVR');
    await see(ui.panel('Lease cost'), '4.32 EVR');
    await see(ui.panel('Lease cost'), '3 nodes for 720 hours');
    await ui.shoot('lease');
    await ui.say('and at 0.5 per day?');
    await see(ui.panel('Lease cost'), '45 EVR');
    await see(ui.panel('Lease cost'), '0.5 EVR for each node, per 24 hours');

    await ui.say('check the host rHb9CJAWyB4rj91VRWn96DkukG4bwdtyTh');
    await see(ui.panel('Host'), 'Not found');
    await see(ui.panel('Host'), 'rHb9CJAWyB4rj91VRWn96DkukG4bwdtyTh');
    expect(await ui.panel('Host').textContent()).not.toMatch(/red flags/i);
  });

  test('simulates over the WebSocket, and draws rounds by nodes', async () => {
    ui = await openPage(chat);
    const frames = [];
    ui.page.on('websocket', (socket) =>
      socket.on('framesent', ({ payload }) => frames.push(JSON.parse(payload))),
    );
    const rounds = ['hello', 'stamp'].map((data) => ({ inputs: [{ user: 'alice', data }] }));
    const files = { 'index.js': CLOCK };
    await explore('simulate_cluster', { files: JSON.stringify(files), rounds: '[{', nodes: '3' });
    await see(ui.explorer, 'rounds is not valid JSON.');
    await ui.shoot('explorer-form');
    await explore('simulate_cluster', { rounds: JSON.stringify(rounds) });

    const result = ui.panel('Simulation');
    await see(result.locator('mark'), 'Date.now()');
    const nodesIn = (round) =>
      result.locator(`tbody tr:nth-child(${round}) .node`).allTextContents();
    expect(new Set(await nodesIn(1)).size).toBe(1);
    expect(new Set(await nodesIn(2)).size).toBe(3);
    expect(frames.at(-1).params.arguments).toEqual({ files, rounds, nodes: 3 });
    await ui.shoot('simulation');
  });

  test("simulates a generated project's own scenario", async () => {
    ui = await openPage(chat, { viewport: PHONE });
    await ui.say('list the templates');
    await ui.shoot('templates');
    await ui.turn(() =>
      ui
        .panel('Templates')
        .getByRole('button', { name: /^blank/ })
        .click(),
    );
    await ui.turn(() => press(ui.log, 'Simulate its scenario'));
    await ui.shoot('scenario');
    expect(await ui.panel('Simulation').locator('.badge').first().textContent()).toBe('agreed');
    await see(ui.panel('Simulation'), /\d+ of \d+ lines ran/);
    const outputs = await ui
      .panel('Simulation')
      .locator('td.outputs:visible')
      .first()
      .boundingBox();
    expect(outputs.width).toBeGreaterThan(PHONE.width * 0.7);
    expect(outputs.x + outputs.width).toBeLessThan(PHONE.width);

    const [zip] = await Promise.all([ui.page.waitForEvent('download'), ui.say('give me the zip')]);
    expect(zip.suggestedFilename()).toBe('mycontract.zip');
  });

  test('shows a fuzz finding as steps with coverage, and its fix as a diff to download', async () => {
    ui = await openPage(chat);
    await ui.say(`${CLOCK}\nfuzz this with 200 runs`);
    const search = ui.panel('Fuzzing');
    await see(search.getByRole('heading').first(), 'pasted code');
    await see(search.getByLabel('Steps'), 'stamp');
    await see(search.getByLabel('Steps'), 'diverged');
    await see(search, /\d+ of \d+ lines ran/);
    await ui.shoot('fuzz');
    expect(
      JSON.parse((await ui.download(search, 'Download scenario.json')).content).rounds,
    ).toHaveLength(1);

    await ui.turn(() => press(search, 'Fix it'));
    const fix = ui.panel('Fix');
    await see(fix.locator('.removed'), 'Date.now()');
    await see(fix.locator('.added'), 'ctx.timestamp');
    await ui.shoot('fix');
    await ui.page.setViewportSize(PHONE);
    await ui.shoot('phone-fix');
    const { content } = await ui.download(fix, 'Download the fixed file');
    expect(
      applyPatch(CLOCK.trim(), String((await ui.download(fix, 'Download .patch')).content)),
    ).toBe(String(content));
  });

  test('shows code that was not read, and a broken invariant, as what they are', async () => {
    ui = await openPage(chat);
    await ui.say(`require('./missing.js');\n${CLOCK.replace('Date.now()', 'ctx.timestamp')}`);
    await see(ui.panel('Determinism check').locator('.callout.warn'), /Not read.*missing\.js/);

    const files = { 'index.js': CLOCK, 'invariants.js': 'export const neverHolds = () => false;' };
    const rounds = [{ inputs: [{ user: 'alice', data: 'hello' }] }];
    await explore('simulate_cluster', {
      files: JSON.stringify(files),
      rounds: JSON.stringify(rounds),
    });
    await see(ui.panel('Simulation').locator('.badge.bad'), 'violated');
    await see(ui.panel('Simulation').locator('.callout.bad'), 'neverHolds');
  });

  test('says in plain words that a request was stopped', async () => {
    ui = await openPage(chat);
    await ui.message.fill('the price of ETH');
    await ui.message.press('Enter');
    await see(ui.log, 'is running');
    await press(ui.page, 'Stop');
    await ui.say('list the templates');
    await ui.page.reload();
    await see(ui.panel('Price'), 'You stopped this');
    expect(await ui.log.textContent()).not.toMatch('AbortError');
  });

  test('the explorer keeps a guest to open tools, and hands a transaction to a card', async () => {
    const [alice, bob] = chat.anvil.accounts;
    ui = await openPage(chat, { account: alice });
    await explore('scanVulnerabilitiesApi', { source: NOTICE });
    await see(ui.explorer, 'needs a signed-in wallet');
    await ui.signIn();
    await press(ui.explorer, 'Call');
    await see(ui.panel('Audit'), 'Download report');

    await explore('prepareTransaction', {
      address: alice,
      to: bob,
      amount: '0.5',
      networkName: 'anvil',
    });
    await see(ui.explorer, 'Raw result');
    await ui.shoot('explorer-result');
    await ui.turn(() => press(ui.explorer, 'Make a card in the chat'));
    await see(ui.panel('Send 0.5 ETH'), 'Needs your confirmation');
  });

  test('shows raw traffic, and starts a new chat', async () => {
    ui = await openPage(chat);
    await ui.say('gas price on local');
    await ui.shoot('question');
    await ui.turn(() => press(ui.log, 'anvil'));
    await see(ui.panel('Gas price'), 'gwei');
    await ui.go('Traffic');
    const traffic = ui.page.getByRole('region', { name: 'Tool traffic' });
    await traffic.getByText('getGasPrice').first().click();
    await see(traffic, '"networkName": "anvil"');
    await ui.shoot('traffic');
    expect(JSON.parse((await ui.download(traffic, 'Download')).content)).toMatchObject([
      { name: 'getGasPrice', error: { code: 'AMBIGUOUS_NETWORK' } },
      { name: 'getGasPrice', output: { chainId: 31337 } },
    ]);

    await ui.go('Chat');
    await press(ui.page, 'New chat');
    await see(ui.page, 'What do you want to do?');
  });

  test('follows the system theme, and remembers a choice', async () => {
    ui = await openPage(chat, { colorScheme: 'dark' });
    const background = () =>
      ui.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    await see(ui.page, 'What do you want to do?');
    const dark = await background();
    await press(ui.page, 'Use the light theme');
    await ui.page.reload();
    await see(ui.page, 'What do you want to do?');
    expect([dark, await background()]).toEqual(['rgb(16, 20, 23)', 'rgb(246, 247, 248)']);
  });

  test('fits a phone in every view', async () => {
    const [alice, bob] = chat.anvil.accounts;

    ui = await openPage(chat, {
      account: alice,
      viewport: PHONE,
      hasTouch: true,
      colorScheme: 'dark',
    });
    async function expectFit(name) {
      await ui.shoot(`phone-${name}`);
      const tooWide = await ui.page
        .locator('html, .top, .transcript, aside, .explorer, .traffic, dialog')
        .evaluateAll((all) =>
          all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.className),
        );
      expect(tooWide).toEqual([]);
    }
    await ui.signIn();
    await expectFit('welcome');
    await ui.say('find cheap Evernode hosts');
    await expectFit('hosts');
    await ui.say('what would 3 nodes cost for a week?');
    await expectFit('form');
    await ui.say(`send 1 ETH to ${bob}`);
    await expectFit('card');
    const item = await ui.confirm(ui.panel('Send 1 ETH'));
    await ui.go('Activity');
    await see(item, 'Confirmed');
    await expectFit('activity');
    await explore('check_determinism', { source: CLOCK });
    await see(ui.explorer, 'Raw result');
    await expectFit('tools');
    await ui.go('Traffic');
    await see(ui.page, 'WebSocket');
    await expectFit('traffic');
  });

  test('signs in and sends by keyboard alone', async () => {
    const [alice, bob] = chat.anvil.accounts;
    ui = await openPage(chat, { account: alice });
    const { keyboard } = ui.page;
    const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement);
    const button = (name) => ui.page.getByRole('button', { name, exact: true });
    async function tabTo(locator, key = 'Tab') {
      for (let presses = 0; presses < 20 && !(await hasFocus(locator)); presses++)
        await keyboard.press(key);
      expect(await hasFocus(locator)).toBe(true);
    }

    await tabTo(button('Connect wallet'), 'Shift+Tab');
    await keyboard.press('Enter');
    await tabTo(button('Test wallet'));
    await keyboard.press('Escape');
    await ui.dialog.waitFor({ state: 'detached' });
    expect(await hasFocus(button('Connect wallet'))).toBe(true);
    await keyboard.press('Enter');
    await tabTo(button('Test wallet'));
    await keyboard.press('Space');
    await ui.dialog.waitFor({ state: 'detached' });

    await tabTo(ui.message);
    await keyboard.insertText(`send 1 ETH to ${bob}`);
    await ui.turn(() => keyboard.press('Enter'));
    await tabTo(button('Confirm'), 'Shift+Tab');
    await ui.shoot('keyboard');
    await keyboard.press('Enter');
    await see(ui.transactions, 'Confirmed');
    expect(await hasFocus(ui.message)).toBe(true);
  });

  test("shows a model's reply before its turn ends, stops it, and gives the code it wrote", async () => {
    const script = byMessage([
      [/slow/, { text: 'Looking **now**.', ...calls('ping') }, () => new Promise(() => undefined)],
      [/write/, calls('writeContract', { userMessage: 'A notice board' })],
    ]);
    const model = await startModel('anthropic', (request) =>
      request.tools.length > 0 || isClassifier(request)
        ? script(request)
        : `\`\`\`solidity\n${NOTICE}\`\`\``,
    );
    ui = await openPage(await startChat({ chains: chat.chains, model }), {
      account: chat.anvil.accounts[0],
    });
    await ui.signIn();
    await ui.message.fill('something slow');
    await ui.message.press('Enter');
    await see(ui.log, 'Looking now.');
    await see(ui.log, 'pong');
    await ui.shoot('streaming');
    await press(ui.page, 'Stop');

    await ui.say('write a notice board');
    const written = ui.panel('Written contract');
    await ui.shoot('written');
    expect(String((await ui.download(written, 'Download .sol')).content)).toContain(
      'contract Notice',
    );
    await press(written, 'Deploy it');
    await see(ui.dialog, 'Prepare on Anvil');
  });
});
