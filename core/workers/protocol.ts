import type { MessagePort } from 'node:worker_threads';
import type { Config } from '../config/schema.js';
import type { ErrorInfo } from '../errors.js';
import type { Progress } from '../plugin/tool.js';

/** What a worker needs to boot the same kernel as its parent. */
export interface WorkerBoot {
  config: Config;
  plugins: string[];
  settings: Record<string, object>;
  env: Record<string, string | undefined>;
}

export interface Job {
  /** `tool:<name>` or `task:<name>`. */
  key: string;
  input: unknown;
  /** Carries progress and then the outcome, so that they arrive in order. */
  port: MessagePort;
}

export type JobMessage =
  | { progress: Progress }
  | { output: unknown }
  | { error: ErrorInfo }
  | { thrown: { message: string; stack?: string } };
