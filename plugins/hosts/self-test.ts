import assert from 'node:assert/strict';
import type { SelfTestContext } from '../../core/index.js';
import type { LeaseCost } from './tools/estimate-lease-cost.js';
import type { Diagnosis } from './tools/host-diagnostics.js';
import type { Recommendation } from './tools/recommend-hosts.js';

const host = (address: string, domain: string, leaseAmount: number): object => ({
  address,
  domain,
  leaseAmount,
  availableInstances: 2,
  hostReputation: 250,
});

export async function selfTest({ tools, check }: SelfTestContext): Promise<void> {
  await check('estimate_lease_cost is exact', async () => {
    const args = { evr_per_moment: 0.1, moments: 3, nodes: 1 };
    assert.equal((await tools.call<LeaseCost>('estimate_lease_cost', args)).totalEVR, 0.3);
  });
  await check('recommend_hosts spreads a cluster over operators', async () => {
    const { cluster } = await tools.call<Recommendation>('recommend_hosts', {
      cluster_size: 2,
      hosts: [host('rA', 'a.one.test', 1), host('rB', 'b.one.test', 2), host('rC', 'two.test', 3)],
    });
    assert.equal(cluster?.hostsFile, 'rA\nrC\n');
  });
  await check('host_diagnostics flags an inactive host', async () => {
    const args = { host: { address: 'rA', active: 0 } };
    assert.match(
      (await tools.call<Diagnosis>('host_diagnostics', args)).redFlags.join(),
      /INACTIVE/,
    );
  });
}
