import { contribute, definePlugin } from '../../core/index.js';
import { OUTSIDE_SERVICES, UPGRADES } from '../hotpocket/index.js';
import { addSettlementCommand } from './commands/add-settlement.js';
import { checkHookCompat } from './tools/check-hook-compat.js';
import { generateSettlement } from './tools/generate-settlement.js';
import { xahau } from './xahau/service.js';

export default definePlugin({
  id: 'settlement',
  apiVersion: 1,
  guide: [
    {
      order: 20,
      text: 'If it holds money, generate_settlement adds deposits and payouts on Xahau; testnet first.',
    },
  ],
  needs: ['hotpocket'],
  contributes: [
    contribute(OUTSIDE_SERVICES, xahau),
    contribute(UPGRADES, {
      name: 'settlement',
      plan: async (folder) => (await import('./upgrade.js')).planUpgrade(folder),
    }),
  ],
  tools: [checkHookCompat, generateSettlement],
  commands: [addSettlementCommand],
  async selfTest(context) {
    const { selfTest } = await import('./self-test.js');
    await selfTest(context);
  },
});
