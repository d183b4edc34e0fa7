import { definePlugin } from '../../core/index.js';
import { HostsError } from './errors.js';
import { HOSTS_SETTINGS } from './settings.js';
import { estimateLeaseCost } from './tools/estimate-lease-cost.js';
import { hostDiagnostics } from './tools/host-diagnostics.js';
import { listLeases } from './tools/list-leases.js';
import { recommendHosts } from './tools/recommend-hosts.js';

export type { Lease, LeaseList } from './tools/list-leases.js';

export default definePlugin({
  id: 'hosts',
  apiVersion: 1,
  guide: [
    {
      order: 50,
      text: 'recommend_hosts chooses hosts, and estimate_lease_cost prices them. Invent no host.',
    },
    { order: 80, text: 'list_leases shows when leases end, and how to extend them.' },
  ],
  needs: ['hotpocket'],
  settings: HOSTS_SETTINGS,
  tools: [estimateLeaseCost, recommendHosts, hostDiagnostics, listLeases],
  errors: HostsError,
  selfTest: async (context) => (await import('./self-test.js')).selfTest(context),
});
