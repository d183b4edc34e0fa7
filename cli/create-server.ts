import type { ConfigInput } from '../core/config/schema.js';
import type { Kernel } from '../core/kernel.js';
import { lazy } from '../core/lazy.js';
import type { PluginSource } from '../core/plugin/load.js';
import type { Environment } from '../core/plugin/settings.js';
import type { CallContext } from '../core/plugin/tool.js';
import { withCall } from '../core/registry/call.js';
import type { ToolInfo } from '../core/registry/describe-tool.js';
import type { ToolResult } from '../core/registry/tool-registry.js';
import type { Transport } from '../transports/mcp/mcp-server.js';
import type { Listener } from '../transports/network/listen.js';
import { boot, type BootOptions } from './boot.js';

export interface ServerOptions
  extends Omit<ConfigInput, 'plugins'>, Pick<BootOptions, 'useWorkers' | 'writeLog'> {
  /** Added to the default plugins: built-in ids, paths, package names or plugin objects. */
  plugins?: readonly PluginSource[];
  configFiles?: readonly string[];
  /** `process.env` by default. */
  env?: Environment;
}

export interface Server {
  /** Loads the plugins. Every other method does so too; call this to see a fault early. */
  ready(): Promise<void>;
  /** `full` gives the whole schemas, and the examples. */
  listTools(options?: { full?: boolean }): Promise<ToolInfo[]>;
  /** Gives what MCP's `tools/call` gives. Rejects only for an unknown tool. */
  callTool(name: string, args?: unknown, context?: Partial<CallContext>): Promise<ToolResult>;
  /** Serves MCP on any transport of the SDK. */
  connect(transport: Transport): Promise<void>;
  /** Serves `/mcp`, `/ws`, `/healthz` and `/metrics` on the configured host and port. */
  listen(): Promise<Pick<Listener, 'url'>>;
  /** Lets network calls in flight finish, then releases what the plugins hold. */
  close(): Promise<void>;
}

export function createServer(options: ServerOptions = {}): Server {
  const { plugins, configFiles, env = process.env, useWorkers, writeLog, ...overrides } = options;
  const { settings } = overrides;
  const closers: (() => Promise<void>)[] = [];
  let booted: Promise<Kernel> | undefined;
  const kernel = lazy(() => {
    booted = boot({ plugins, files: configFiles, env, useWorkers, writeLog, overrides, settings });
    return booted;
  });

  return {
    ready: async () => void (await kernel()),
    async listTools({ full = false } = {}) {
      const { registry } = await kernel();
      return full ? registry.listInFull() : registry.list();
    },
    async callTool(name, args, context = {}) {
      const { registry } = await kernel();
      return withCall(context, (call) => registry.call(name, args, call));
    },
    async connect(transport) {
      const { connectMcp } = await import('../transports/mcp/mcp-server.js');
      const connection = await connectMcp(await kernel(), transport);
      closers.push(() => connection.close());
    },
    async listen() {
      const { listen } = await import('../transports/network/listen.js');
      const { url, close } = await listen(await kernel());
      closers.push(close);
      return { url };
    },
    async close() {
      await Promise.all(closers.splice(0).map((close) => close()));
      await (await booted?.catch(() => undefined))?.close();
    },
  };
}
