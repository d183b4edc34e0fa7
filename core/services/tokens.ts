import type { Config } from '../config/schema.js';
import type { TaskDefinition } from '../plugin/task.js';
import { createToken } from '../plugin/token.js';
import type { CallContext } from '../plugin/tool.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Cache } from './cache.js';
import type { HttpClient } from './http-client.js';
import type { Logger } from './logger.js';

export interface CallOptions extends Partial<CallContext> {
  /** False lets a command wait for as long as its user will. */
  hasDeadline?: boolean;
}

/** Calls any loaded tool through the one call path. */
export interface Tools {
  has(name: string): boolean;
  /** Resolves with the tool's structured output, in full, or rejects with a ToolError. */
  call<Output = Record<string, unknown>>(
    name: string,
    args?: unknown,
    context?: CallOptions,
  ): Promise<Output>;
}

export interface Workers {
  /** Runs a task that a loaded plugin lists under `tasks`. Aborting `signal` ends the thread. */
  run<Input, Output>(
    task: TaskDefinition<Input, Output>,
    input: Input,
    context: Pick<CallContext, 'signal'> & Partial<CallContext>,
  ): Promise<Output>;
}

export const CONFIG = createToken<Config>('kernel.config');
export const LOGGER = createToken<Logger>('kernel.logger');
export const CACHE = createToken<Cache>('kernel.cache');
export const HTTP = createToken<HttpClient>('kernel.http');
export const TOOLS = createToken<Tools>('kernel.tools');
export const WORKERS = createToken<Workers>('kernel.workers');
export const WORKSPACE = createToken<Workspace>('kernel.workspace');
