import path from 'node:path';
import { defineSettings, z } from '../../core/index.js';
import { DEFAULT_MEMORY_MB, DEFAULT_TIMEOUT_MS } from './limits.js';

function listIn(text: string | undefined, separator: string): string[] | undefined {
  const items = text
    ?.split(separator)
    .map((item) => item.trim())
    .filter(Boolean);
  return items?.length ? items : undefined;
}

export const SETTINGS = defineSettings({
  name: 'simulator',
  schema: z.object({
    allowHosts: z.array(z.string()).default([]),
    moduleFolders: z.array(z.string()).default([]),
    timeoutMs: z.int().min(1).default(DEFAULT_TIMEOUT_MS),
    memoryMb: z.int().min(1).default(DEFAULT_MEMORY_MB),
  }),
  env: {
    timeoutMs: 'EVERNODE_MCP_SIMULATOR_TIMEOUT_MS',
    memoryMb: 'EVERNODE_MCP_SIMULATOR_MEMORY_MB',
  },
  fromEnv: (env) => ({
    allowHosts: listIn(env.EVERNODE_MCP_SIMULATOR_ALLOW_HOSTS, ','),
    moduleFolders: listIn(env.EVERNODE_MCP_SIMULATOR_MODULES, path.delimiter),
  }),
});
