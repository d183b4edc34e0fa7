import { defineSettings, z } from '../../core/index.js';

export const DEPLOY_SETTINGS = defineSettings({
  name: 'deploy',
  schema: z.object({ allowPrivateNodes: z.boolean().default(false) }),
  env: { allowPrivateNodes: 'EVERNODE_MCP_ALLOW_PRIVATE_NODES' },
});
