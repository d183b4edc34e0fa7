import { beforeAll, describe, expect, test } from '@jest/globals';
import { PROVIDERS } from '../../models/test-support/scripted-model.js';
import { startChat, startModel } from '../test-support/chat.js';
import { byMessage, calls } from '../test-support/script.js';
import { member } from '../test-support/visitor.js';

describe.each(PROVIDERS)('%s', (provider) => {
  let chat;
  beforeAll(async () => {
    const script = byMessage([[/balance/, calls('getBalance'), 'That is your balance.']]);
    chat = await startChat({ model: await startModel(provider, script) });
  });

  test("fills in the wallet's account and network", async () => {
    const turn = await (await member(chat)).say('my balance');
    expect(turn.tools).toMatchObject([{ output: { wei: String(10n ** 22n), chainId: 31337 } }]);
    expect(turn.text).toBe('That is your balance.');
  });
});
