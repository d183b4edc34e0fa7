import { definePlugin } from '../../core/index.js';
import { addSettlementCommand } from './commands/add-settlement.js';
import { checkHookCompat } from './tools/check-hook-compat.js';
import { generateSettlement } from './tools/generate-settlement.js';

export default definePlugin({
  id: 'settlement',
  apiVersion: 1,
  tools: [checkHookCompat, generateSettlement],
  commands: [addSettlementCommand],
  async selfTest(context) {
    const { selfTest } = await import('./self-test.js');
    await selfTest(context);
  },
});
