import { newPage } from '../../../web/test-support/browser.js';
import { ChatPage } from './chat-page.js';
import { TestWallet } from './wallet.js';

export { describeInChromium } from '../../../web/test-support/browser.js';

/** Opens `chat` in a fresh profile, with a wallet that holds `account` if one is given. */
export async function openPage(chat, { account, isLegacy, ...options } = {}) {
  const page = await newPage(chat.url, options);
  const wallet = account && new TestWallet(chat.chains, account);
  await wallet?.install(page, { isLegacy });
  await page.goto(chat.url);
  return new ChatPage(page, wallet);
}
