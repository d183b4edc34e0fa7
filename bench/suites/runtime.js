import fs from 'node:fs';
import { createRequire } from 'node:module';
import { interleave } from '../measure.js';

const { keyOf, TestNode } = createRequire(import.meta.url)('../../dist/runtime/testing.js');

const contract = {
  version: 1,
  initialState: () => ({}),
  commands: {
    open: {
      fields: { count: Number },
      run({ store }, { count }) {
        for (let at = 0; at < count; at++) store.collection('accounts').set(keyOf(`${at}`), 1000);
      },
    },
    pay: {
      fields: { to: String },
      run({ store, caller }, { to }) {
        const accounts = store.collection('accounts');
        accounts.set(caller, accounts.get(caller) - 1);
        accounts.set(to, accounts.get(to) + 1);
      },
    },
  },
};

async function ledgerOf(count) {
  const node = new TestNode({ contract, settings: {} });
  await node.send('admin', { cmd: 'open', count });
  let turn = 0;
  const account = () => `${(++turn * 7919) % count}`;
  /** The CPU time of a whole ledger with one numbered transfer: load, run and save. */
  async function pay() {
    const before = process.cpuUsage();
    const reply = await node.send(account(), { cmd: 'pay', to: keyOf(account()), seq: turn });
    const { user, system } = process.cpuUsage(before);
    if (!reply.ok) throw new Error(reply.error);
    return (user + system) / 1000;
  }
  return { node, pay };
}

async function pagesReadWhenIdle(node) {
  const { readFileSync } = fs;
  let pages = 0;
  fs.readFileSync = (file, ...rest) => {
    if (/^store\/\d+\.json$/.test(file)) pages += 1;
    return readFileSync(file, ...rest);
  };
  await node.round([]).finally(() => (fs.readFileSync = readFileSync));
  return pages;
}

export default async function* () {
  const [large, small] = [await ledgerOf(100_000), await ledgerOf(1000)];
  try {
    const [value, baseline] = await interleave(200, large.pay, small.pay);
    const name = 'Runtime: an input at 100,000 accounts, against 1,000';
    yield { name, unit: 'CPU ms', value, baseline, atMost: 2 };
    yield {
      name: 'Runtime: pages of accounts that an idle ledger reads',
      unit: 'pages',
      value: await pagesReadWhenIdle(large.node),
      atMost: 0,
    };
  } finally {
    for (const { node } of [large, small]) node.close();
  }
}
