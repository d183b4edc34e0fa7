import { createRequire } from 'node:module';
import path from 'node:path';
import { tempFolder } from '../../../test/cli.js';
import { connect } from '../../../test/mcp.js';

/** The test harness of each generated project, by template. */
export async function loadHarnesses(templates) {
  const mcp = await connect();
  const harnesses = {};
  for (const template of templates) {
    const { files } = await mcp.call('generate_contract', { template });
    harnesses[template] = createRequire(path.join(tempFolder(files), 'index.js'))('./test/harness');
  }
  await mcp.close();
  return harnesses;
}

/** The saved books and records, gathered from the store. */
export function savedState(node) {
  const { state, store } = node.inspect();
  const rowsOf = (name) =>
    store
      .collection(name)
      .list()
      .map(([, row]) => row);
  const balances = Object.fromEntries(store.collection('balances').list());
  const payouts = rowsOf('payouts').filter(({ status }) => !['paid', 'returned'].includes(status));
  const money = { ...state.money, balances, payouts };
  return { ...state, money, escrows: rowsOf('escrows'), streams: rowsOf('streams') };
}
