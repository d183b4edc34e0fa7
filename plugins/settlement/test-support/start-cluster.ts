import { afterAll, beforeAll, jest } from '@jest/globals';
import { connect } from '../../../test/mcp.js';
import { generate } from '../generate.js';
import { settlementInput } from '../schema.js';
import { CLUSTER } from './accounts.js';
import { LocalCluster, XAH } from './local-cluster.js';
import { generateProject, requireFrom } from './project.js';

const mcp = await connect();
const { files } = await generateProject(mcp, 'multisig_treasury');
await mcp.close();

export const requireFromProject = requireFrom(files);

beforeAll(() => void jest.useFakeTimers());
afterAll(() => void jest.useRealTimers());

export const settlementFor = (args) =>
  generate(
    settlementInput.parse({
      template: 'multisig_treasury',
      limit_drops: 50 * XAH,
      cluster_account: CLUSTER,
      ...args,
    }),
  );

/** A cluster that has its signer list, has found its place in the ledger, and holds 100 XAH. */
export async function startCluster(options = {}) {
  const cluster = new LocalCluster(requireFromProject, options);
  const { signerListSet } = await settlementFor({ signers: cluster.signers() });
  cluster.ledger.setSignerList(signerListSet);
  cluster.ledger.close(10);
  await cluster.round();
  cluster.deposit(100 * XAH);
  await cluster.rounds(2);
  return cluster;
}
