import { definePlugin } from '../../core/index.js';
import { HOSTS_SETTINGS } from './settings.js';
import { estimateLeaseCost } from './tools/estimate-lease-cost.js';
import { hostDiagnostics } from './tools/host-diagnostics.js';
import { recommendHosts } from './tools/recommend-hosts.js';

export default definePlugin({
  id: 'hosts',
  apiVersion: 1,
  guide: [
    {
      order: 50,
      text: 'recommend_hosts chooses hosts, and estimate_lease_cost prices them. Invent no host.',
    },
  ],
  needs: ['hotpocket'],
  settings: HOSTS_SETTINGS,
  tools: [estimateLeaseCost, recommendHosts, hostDiagnostics],
  selfTest: async (context) => (await import('./self-test.js')).selfTest(context),
});
