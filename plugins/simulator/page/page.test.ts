import { expect, test } from '@jest/globals';
import { describeInChromium, newPage } from '../../../web/test-support/browser.js';
import { markedLine } from '../test-support/contracts.js';
import { CLOCK_BUG, counter, devOn } from '../test-support/dev.js';

describeInChromium('the page of dev, at phone width', () => {
  test('shows a planted clock bug with its line, and goes on after the fix', async () => {
    const dev = await devOn({ 'index.js': counter() });
    const page = await newPage(new URL(dev.pageUrl).origin, {
      viewport: { width: 360, height: 740 },
    });
    await page.goto(dev.pageUrl);
    const sendByKeyboard = async (text) => {
      await page.getByLabel('Message').fill(text);
      await page.keyboard.press('Tab');
      await page.keyboard.press('Enter');
    };
    const ledgers = page.getByRole('region', { name: 'Ledgers' });

    await sendByKeyboard('5');
    await ledgers.getByText('{"total":5,"text":"5"}').waitFor();
    await ledgers.getByText('+5', { exact: true }).waitFor();
    await sendByKeyboard('<img src=x onerror=alert(1)>');
    await ledgers.getByText('"text":"<img src=x').waitFor();

    dev.save('index.js', counter(CLOCK_BUG));
    await dev.reload();
    await sendByKeyboard('2');
    const trouble = page.getByRole('region', { name: /did not close/ });
    await trouble.getByText(`index.js:${markedLine(counter())}`).waitFor();
    await trouble.getByText(CLOCK_BUG).waitFor();
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);

    dev.save('index.js', counter());
    await ledgers.getByText('{"total":7,"text":"2"}').waitFor();
    expect(await trouble.count()).toBe(0);

    await page.getByRole('button', { name: 'Let node 3 fall behind' }).click();
    await page.getByText('stalled', { exact: true }).waitFor();
    await page.getByRole('button', { name: 'Let node 3 catch up' }).click();
    await page.getByText('running', { exact: true }).waitFor();
    await page.getByRole('button', { name: 'Take down node 2' }).press('Enter');
    await page.getByText('stalled', { exact: true }).waitFor();
  });
});
