import { defineSettings, z, type Environment } from '../../core/index.js';
import { MODEL_VARIABLES, modelSecrets, modelSettings } from '../../models/index.js';

const key = z.string().trim().min(1).optional();
const url = z.url({ protocol: /^https?$/, error: 'expected an http or https URL' });

const schema = z.object({
  rpc: z.record(z.string().regex(/^\d+$/), url).default({}),
  infuraApiKey: key,
  infuraUrl: url.default('https://{host}.infura.io/v3'),
  etherscanApiKey: key,
  etherscanUrl: url.default('https://api.etherscan.io/v2/api'),
  blockscoutApiKey: key,
  blockscoutUrl: url.optional(),
  coingeckoApiKey: key,
  coingeckoProApiKey: key,
  coingeckoUrl: url.optional(),
  chaingptApiKey: key,
  chaingptUrl: url.default('https://api.chaingpt.org'),
  slither: z.string().trim().min(1).default('slither'),
  importRegistry: z.string().min(1).default('.data/contracts.storage.json'),
  ...modelSettings.shape,
});

export type EvmSettings = z.output<typeof schema>;

function rpcFromEnv(env: Environment): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) => {
      const chainId = /^EVERNODE_MCP_RPC_(\d+)$/.exec(name)?.[1];
      return chainId && value?.trim() ? [[chainId, value.trim()]] : [];
    }),
  );
}

export const SETTINGS = defineSettings({
  name: 'evm',
  schema,
  env: {
    infuraApiKey: 'INFURA_API_KEY',
    infuraUrl: 'EVERNODE_MCP_INFURA_URL',
    etherscanApiKey: 'ETHERSCAN_API_KEY',
    etherscanUrl: 'EVERNODE_MCP_ETHERSCAN_URL',
    blockscoutApiKey: 'BLOCKSCOUT_API_KEY',
    blockscoutUrl: 'EVERNODE_MCP_BLOCKSCOUT_URL',
    coingeckoApiKey: 'COINGECKO_API_KEY',
    coingeckoProApiKey: 'COINGECKO_PRO_API_KEY',
    coingeckoUrl: 'EVERNODE_MCP_COINGECKO_URL',
    chaingptApiKey: 'CHAINGPT_API_KEY',
    chaingptUrl: 'EVERNODE_MCP_CHAINGPT_URL',
    slither: 'EVERNODE_MCP_SLITHER',
    importRegistry: 'EVERNODE_MCP_IMPORT_REGISTRY',
    ...MODEL_VARIABLES,
  },
  fromEnv: (env) => ({ rpc: rpcFromEnv(env) }),
  secrets: (settings) => [
    settings.infuraApiKey,
    settings.etherscanApiKey,
    settings.blockscoutApiKey,
    settings.coingeckoApiKey,
    settings.coingeckoProApiKey,
    settings.chaingptApiKey,
    ...modelSecrets(settings),
  ],
});
