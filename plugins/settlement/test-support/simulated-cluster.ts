import { createRequire } from 'node:module';
import { expect } from '@jest/globals';
import { run } from '../../../test/cli.js';
import { createCluster, userKey } from '../../simulator/index.js';
import { BOB, CAROL, CLUSTER, PAYER } from './accounts.js';
import { XAH } from './local-cluster.js';
import { generateProject, writeProject } from './project.js';
import { XahauLedger } from './xahau-ledger.js';
import { startXahau } from './xahau-server.js';

const NCC = createRequire(import.meta.url).resolve('@vercel/ncc/dist/ncc/cli.js');
const MAX_ROUNDS = 20;

async function bundle(dir) {
  const args = [NCC, 'build', 'src/index.js', '-o', 'dist', '--no-cache'];
  expect(await run(process.execPath, args, { cwd: dir })).toMatchObject({ code: 0 });
  return 'dist/index.js';
}

/** Follows docs/settlement.md: generates a project, runs it, and sets the signer list and the Hook. */
export async function deploy(mcp, template, { nodes = 3, isBundled = true, ...options } = {}) {
  const ledger = new XahauLedger();
  for (const account of [CLUSTER, BOB, CAROL]) ledger.fund(account, 2 * XAH);
  ledger.fund(PAYER, 1000 * XAH);
  const xahau = await startXahau(ledger);

  const servers = Array.from({ length: nodes }, (_, at) => `${xahau.url}/${at + 1}`);
  const { files } = await generateProject(mcp, template, { admin: userKey('admin'), servers });
  const settings = {
    ...JSON.parse(files['xahau/config.json']),
    pollEveryRounds: 1,
    // A busy test machine must not make a server look slow.
    serverTimeoutMs: 30_000,
    stepTimeoutMs: 10_000,
  };
  const dir = writeProject({ ...files, 'xahau/config.json': JSON.stringify(settings) });
  const entry = isBundled ? await bundle(dir) : 'src/index.js';
  const allowHosts = [new URL(xahau.url).host];
  const cluster = await createCluster({ dir, entry, nodes, allowHosts, ...options });

  const deployment = {
    ledger,
    xahau,
    cluster,
    gainOf: (address) => Number(ledger.balanceOf(address)) - 2 * XAH,

    deposit(drops, fields = {}) {
      ledger.send({ Account: PAYER, Destination: CLUSTER, Amount: String(drops), ...fields });
      ledger.close();
    },

    /** One HotPocket round, and then one Xahau ledger. */
    async round(round = {}) {
      const report = await cluster.round(round);
      ledger.close();
      return report;
    },

    async send(user, data) {
      return (await deployment.round({ inputs: [{ user, data }] })).outputs[0].data;
    },

    async read(data, { user = 'admin', node = 1 } = {}) {
      const { outputs } = await cluster.round({ readonly: true, node, inputs: [{ user, data }] });
      return outputs[0].data;
    },

    unpaid: () => JSON.parse(cluster.readState('state.json')).money.payouts,

    /** Runs rounds until only failed payouts are left. */
    async settle(round = {}) {
      for (let count = 0; deployment.unpaid().some(({ status }) => status !== 'failed'); count++) {
        const { logs } = await deployment.round(round);
        if (count === MAX_ROUNDS) throw new Error(`Still unpaid: ${JSON.stringify(logs)}`);
      }
    },

    async close() {
      await cluster.close();
      await xahau.close();
    },
  };

  const signers = [];
  for (const { id: node } of cluster.nodes) {
    signers.push((await deployment.read({ cmd: 'signer' }, { node })).signer);
  }
  const { settlement } = await generateProject(mcp, template, { signers });
  ledger.setSignerList(settlement.signerListSet);
  ledger.installGuardrail(settlement.install);
  ledger.close(10);
  await deployment.round();
  return Object.assign(deployment, { signers });
}
