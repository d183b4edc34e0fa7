import { defineSettings, z } from '../../core/index.js';

export const HOSTS_SETTINGS = defineSettings({
  name: 'hosts',
  schema: z.object({
    onledgerUrl: z
      .url({ protocol: /^https?$/, error: 'expected an http:// or https:// URL' })
      .default('https://api.onledger.net'),
    timeoutMs: z.int().min(1).max(50_000).default(10_000),
  }),
  env: { onledgerUrl: 'EVERNODE_MCP_ONLEDGER_URL' },
});
