import { readFileSync } from 'node:fs';
import path from 'node:path';
import { packagePath } from '../../../core/index.js';

export const fixture = (name) => packagePath('agent/web/fixtures', name);

/** Waits until the text is visible within `locator`. */
export const see = (locator, text) =>
  locator.getByText(text).filter({ visible: true }).first().waitFor();

export const press = (locator, name) =>
  locator.getByRole('button', { name, exact: true }).last().click();

/** The page as a person finds their way in it: by roles, labels and text. */
export class ChatPage {
  constructor(page, wallet) {
    this.page = page;
    this.wallet = wallet;
    this.log = page.getByRole('log');
    this.message = page.getByLabel('Message');
    this.dialog = page.getByRole('dialog');
    this.transactions = page.getByRole('region', { name: 'Transactions' });
    this.contracts = page.getByRole('region', { name: 'Contracts' });
    this.explorer = page.getByRole('region', { name: 'Tool explorer' });
  }

  /** The last card or result with this title. */
  panel(name) {
    return this.page.getByRole('article', { name, exact: true }).last();
  }

  async signIn(walletName = 'Test wallet') {
    await press(this.page, 'Connect wallet');
    await press(this.dialog, walletName);
    await this.dialog.waitFor({ state: 'detached' });
  }

  /** Does something that starts a turn, and waits for the turn's end. */
  async turn(action) {
    await Promise.all([this.page.waitForResponse(/\/api\/(message|run)$/), action()]);
    await this.page.getByRole('button', { name: 'Send', exact: true }).waitFor();
  }

  async say(text) {
    await this.message.fill(text);
    await this.turn(() => this.message.press('Enter'));
  }

  upload(files) {
    return this.dialog.locator('input[type=file]').first().setInputFiles(files);
  }

  /** Fills in the open deploy dialog, and gives the card. */
  async prepareVault(label, limit) {
    await this.upload(fixture('Vault.sol'));
    await this.dialog.getByLabel('firstLabel').fill(label);
    await this.dialog.getByLabel('firstLimit').fill(limit);
    await this.shoot('deploy-dialog');
    await this.turn(() => this.dialog.getByRole('button', { name: /^Prepare on/ }).click());
    return this.panel('Deploy Vault');
  }

  /** The sidebar's item for what the wallet sent last. */
  lastSent() {
    const has = this.page.getByTitle(this.wallet.sent.at(-1));
    return this.transactions.getByRole('listitem').filter({ has });
  }

  /** Confirms a card, and gives its item in the sidebar. */
  async confirm(card) {
    await press(card, 'Confirm');
    await see(card, /^Sent$/);
    return this.lastSent();
  }

  async download(locator, name) {
    const [file] = await Promise.all([this.page.waitForEvent('download'), press(locator, name)]);
    return { name: file.suggestedFilename(), content: readFileSync(await file.path()) };
  }

  go(view) {
    return this.page.getByRole('link', { name: view }).click();
  }

  /** Saves a picture, if SCREENSHOTS names a folder. */
  async shoot(name) {
    const folder = process.env.SCREENSHOTS;
    if (folder) await this.page.screenshot({ path: path.join(folder, `${name}.png`) });
  }

  close() {
    return this.page.context().close();
  }
}
