import { VERSION } from '../../core/package.js';

export const SERVER_INFO = { name: 'evernode-mcp', version: VERSION };
export const CAPABILITIES = { tools: {}, resources: {}, prompts: {} };
