import { afterAll, expect, test } from '@jest/globals';
import { addressOf } from '../../plugins/hosts/test-support/onledger.js';
import { now, startXahau } from '../../plugins/hosts/test-support/xahau.js';
import { counter, devOn, until } from '../../plugins/simulator/test-support/dev.js';
import { startChat } from '../test-support/chat.js';
import { describeInChromium, openPage } from './test-support/browser.js';
import { see } from './test-support/chat-page.js';

const xahau = await startXahau();
afterAll(() => xahau.close());

describeInChromium('a running dApp on the page', () => {
  test('leases and cluster health are tables', async () => {
    const tenant = addressOf('tenant');
    const [host, dead] = [
      xahau.addHost('a', { price: '0.01' }),
      xahau.addHost('b', { heartbeat: now() - 20_000 }),
    ];
    xahau.lease(tenant, host).extend('0.5');
    xahau.lease(tenant, dead).extend('0.002');
    xahau.addToken(tenant, host, '0.01');
    xahau.lease(tenant, host, { at: now() - 9000 }).burn();
    const dev = await devOn({ 'index.js': counter() }, { nodes: 5, roundtime: 300 });
    const ui = await openPage(
      await startChat({ chains: {}, env: { EVERNODE_MCP_XAHAU_URL: xahau.url } }),
      { viewport: { width: 1140, height: 1000 } },
    );
    const column = (name, at) =>
      ui.page
        .getByRole('table', { name, exact: true })
        .last()
        .locator(`td:nth-child(${at})`)
        .allTextContents();

    await ui.say(`When do the leases of ${tenant} expire?`);
    expect(await column('Leases', 3)).toEqual([
      expect.stringMatching(/^2 h/),
      '2 d 2 h',
      'unknown',
    ]);
    expect(await column('Leases', 6)).toEqual(['inactive', 'active', 'active']);
    expect(await column('Ended leases', 4)).toEqual(['expired']);
    await ui.say(`extend them until ${new Date(Date.now() + 864e6).toISOString().slice(0, 10)}`);
    await see(ui.panel('Leases'), `evdevkit extend-instance ${host}`);
    const { content } = await ui.download(ui.panel('Leases'), 'Download unsigned transactions');
    expect(JSON.parse(content)).toMatchObject([{ Account: tenant, Destination: host }]);
    await ui.shoot('leases');

    await until(() => dev.view().ledger > 0);
    await dev.lag(2);
    await ui.say(`Is my cluster healthy? ${dev.urls.join(' ')}`);
    await see(ui.panel('Cluster health'), 'degraded');
    expect(await column('Nodes', 1)).toEqual(dev.urls);
    expect(await column('Nodes', 2)).toEqual(['ok', 'behind', 'ok', 'ok', 'ok']);
    await ui.page.getByText('UNL of 5 members').click();
    await ui.page.getByRole('table', { name: 'UNL' }).waitFor();
    expect((await column('UNL', 2)).sort()).toEqual([...dev.urls].sort());
    await ui.shoot('cluster');
    await ui.close();
  });
});
