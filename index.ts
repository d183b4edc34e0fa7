export * from './core/index.js';
export { createServer, type Server, type ServerOptions } from './cli/create-server.js';
export { findSecrets, maskSecrets } from './secrets/index.js';
export type { ToolInfo } from './core/registry/describe-tool.js';
export type { ToolResult } from './core/registry/tool-registry.js';
