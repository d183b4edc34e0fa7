import type { z } from 'zod';
import type { Shortener } from '../registry/brief.js';
import type { Injected, Injections, NoInjections } from './token.js';

export interface Progress {
  /** Rises with every report. */
  progress: number;
  total?: number;
  message?: string;
}

export interface CallContext {
  /** Aborts when the caller cancels or leaves, or at the deadline. */
  readonly signal: AbortSignal;
  readonly progress: (update: Progress) => void;
}

export interface ToolAnnotations {
  title?: string;
  /** False if the tool writes anything or runs the caller's code. */
  readOnlyHint: boolean;
  /** True if the tool reaches an outside service. */
  openWorldHint: boolean;
  /** Defaults to true for a read-only tool. */
  idempotentHint?: boolean;
  destructiveHint?: boolean;
}

export interface BriefContext {
  input: Readonly<Record<string, unknown>>;
  cut: Shortener;
  hasTool(name: string): boolean;
}

export interface ToolDefinition<
  Input extends z.ZodType = z.ZodType,
  Output extends z.ZodType = z.ZodType,
  Tokens extends Injections = Injections,
> {
  name: string;
  description: string;
  /** Requests for this tool, as a person would type them. The chat chooses a tool by them. */
  examples?: readonly string[];
  input: Input;
  output: Output;
  annotations: ToolAnnotations;
  /** What changes in `annotations` on a server that has an allowed folder, where it can write. */
  withFolders?: Partial<ToolAnnotations>;
  /** Tools that it calls if they are loaded. It is then no more read-only than they are. */
  calls?: readonly string[];
  /** Shortens the result of a call with `dir`. The tool gains `detail`, `next` and `omitted`. */
  brief?(output: z.output<Output>, context: BriefContext): object;
  inject?: Tokens;
  /** Runs the handler in the worker pool, where the deadline can stop a busy loop. */
  worker?: boolean;
  /** Replaces the `callTimeoutMs` limit for this tool. */
  timeoutMs?: number;
  /** Output fields that hand back the caller's own files. Secrets are masked in all others. */
  unmasked?: readonly string[];
  handler(
    input: z.output<Input>,
    context: CallContext & Injected<Tokens>,
  ): z.input<Output> | Promise<z.input<Output>>;
}

export function defineTool<
  Input extends z.ZodType,
  Output extends z.ZodType,
  Tokens extends Injections = NoInjections,
>(definition: ToolDefinition<Input, Output, Tokens>): ToolDefinition {
  return definition as unknown as ToolDefinition;
}
