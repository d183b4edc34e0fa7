import { defineSettings, z } from '../../core/index.js';

export const PUBLIC_ONLEDGER_URL = 'https://api.onledger.net';

const url = z.url({ protocol: /^https?$/, error: 'expected an http:// or https:// URL' });

const schema = z.object({
  onledgerUrl: url.default(PUBLIC_ONLEDGER_URL),
  xahauUrl: url.optional(),
  xahauTestnetUrl: url.optional(),
  testnetGovernor: z
    .string()
    .trim()
    .regex(/^r[1-9A-HJ-NP-Za-km-z]{24,34}$/, 'expected an address that starts with r')
    .optional(),
  timeoutMs: z.int().min(1).max(50_000).default(10_000),
  ledgerTimeoutMs: z.int().min(1).max(3_600_000).default(45_000),
});

export type HostsSettings = z.output<typeof schema>;

export const HOSTS_SETTINGS = defineSettings({
  name: 'hosts',
  schema,
  env: {
    onledgerUrl: 'EVERNODE_MCP_ONLEDGER_URL',
    xahauUrl: 'EVERNODE_MCP_XAHAU_URL',
    xahauTestnetUrl: 'EVERNODE_MCP_XAHAU_TESTNET_URL',
    testnetGovernor: 'EVERNODE_MCP_TESTNET_GOVERNOR',
  },
});
