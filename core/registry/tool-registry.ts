import { describeIssues } from '../describe-issues.js';
import {
  formatError,
  isToolError,
  KernelError,
  messageOf,
  type ErrorInfo,
  type ToolError,
} from '../errors.js';
import { parseForgiving } from '../parse-forgiving.js';
import { NameClaims } from '../plugin/name-claims.js';
import type { CallContext, ToolDefinition } from '../plugin/tool.js';
import type { Redactor } from '../secrets/redactor.js';
import type { Logger } from '../services/logger.js';
import { clip } from '../text.js';
import { matchArgumentNames } from './argument-names.js';
import { Shortener, wantsBrief, withBriefFields } from './brief.js';
import { Call } from './call.js';
import { compactInput, compactOutput } from './compact-schema.js';
import { describeTool, type ToolInfo } from './describe-tool.js';

export type Runner = (input: unknown, call: CallContext) => unknown;

/** The result of `tools/call`, the same on every transport. */
export type ToolResult = { content: [{ type: 'text'; text: string }] } & (
  | { structuredContent: Record<string, unknown>; isError?: undefined }
  | { structuredContent?: undefined; isError: true; _meta: { error: ErrorInfo } }
);

export interface CallOrigin {
  requestId?: string;
  transport?: string;
}

export interface CallRecord extends CallOrigin, Record<string, unknown> {
  tool: string;
  durationMs: number;
  /** `ok`, or the error's code. */
  outcome: string;
}

interface Entry {
  tool: ToolDefinition;
  info: ToolInfo;
  run: Runner;
}

function invalidArguments({ info }: Entry, problem: string): ToolError {
  const { properties = {}, required = [] } = info.inputSchema;
  const usage = Object.keys(properties).map((name) => name + (required.includes(name) ? '' : '?'));
  return new KernelError('INVALID_ARGUMENTS', problem, {
    hint: `${info.name} takes: ${usage.join(', ') || 'no arguments'}.`,
  });
}

function parseArguments(entry: Entry, given: unknown): unknown {
  const { input } = entry.tool;
  const refuse = (problem: string): never => {
    throw invalidArguments(entry, problem);
  };
  let named = given;
  const { data, error } = parseForgiving(input, given, {
    prepare: (args) => (named = matchArgumentNames(input, args, refuse)),
  });
  return error ? refuse(describeIssues(error, named)) : data;
}

function parseOutput({ tool }: Entry, output: unknown): Record<string, unknown> {
  const parsed = tool.output.safeParse(output);
  if (parsed.success) return parsed.data as Record<string, unknown>;
  const problem = describeIssues(parsed.error, output);
  throw new KernelError('INVALID_OUTPUT', `${tool.name} broke its own output schema: ${problem}`, {
    hint: "This is a fault in the tool. Report it to the plugin's author.",
  });
}

function success(
  { unmasked }: ToolDefinition,
  output: Record<string, unknown>,
  redactor: Redactor,
): ToolResult {
  // First, as it is what refuses an output that holds itself.
  const json = JSON.stringify(output, null, 2);
  const masked = redactor.result(output);
  if (masked === output)
    return { content: [{ type: 'text', text: json }], structuredContent: output };
  for (const field of unmasked ?? []) if (field in output) masked[field] = output[field];
  const text = JSON.stringify(masked, null, 2);
  return { content: [{ type: 'text', text }], structuredContent: masked };
}

/** Every tool, and the one path that a call to any of them takes. */
export class ToolRegistry {
  private readonly entries = new Map<string, Entry>();
  private readonly names = new NameClaims('tool');
  private readonly observers: ((record: CallRecord) => void)[] = [];
  private listed: ToolInfo[] | undefined;

  constructor(
    private readonly defaultTimeoutMs: number,
    private readonly logger: Logger,
    private readonly redactor: Redactor,
    private readonly hasFolders = false,
  ) {}

  add(definition: ToolDefinition, pluginId: string, run: Runner): void {
    const tool = withBriefFields(definition);
    this.names.claim(tool.name, pluginId);
    const info = describeTool(tool, pluginId, this.hasFolders);
    this.entries.set(tool.name, { tool, info, run });
    this.listed = undefined;
  }

  has(name: string): boolean {
    return this.entries.has(name);
  }

  /** As `tools/list` gives them, with short schemas. */
  list(): ToolInfo[] {
    return (this.listed ??= [...this.entries.values()].map((entry) => ({
      ...this.infoOf(entry),
      inputSchema: compactInput(entry.info.inputSchema),
      outputSchema: compactOutput(entry.info.outputSchema),
    })));
  }

  /** With whole schemas, and examples. */
  listInFull(): ToolInfo[] {
    return [...this.entries.values()].map((entry) => ({
      ...this.infoOf(entry),
      _meta: { examples: entry.tool.examples ?? [] },
    }));
  }

  describe(name: string): ToolInfo {
    return this.infoOf(this.entryOf(name));
  }

  /** The arguments, asking for the full result unless they ask for another. */
  inFull(name: string, args: unknown): unknown {
    if (!this.entries.get(name)?.tool.brief || !wantsBrief(args)) return args;
    const given = args as Record<string, unknown>;
    return { ...given, detail: given.detail ?? 'full' };
  }

  observe(observer: (record: CallRecord) => void): void {
    this.observers.push(observer);
  }

  /** Rejects only with UNKNOWN_TOOL. Every other failure is a result with `isError`. */
  async call(
    name: string,
    args: unknown,
    call: Call = new Call(),
    origin: CallOrigin = {},
  ): Promise<ToolResult> {
    const entry = this.entryOf(name);
    const start = performance.now();
    let result: ToolResult;
    call.maskWith(this.redactor, args);
    const redactor = (): Redactor => call.informed() ?? this.redactor;
    // Large arguments are searched for secrets while the worker runs, and not ahead of it.
    if (entry.tool.worker) setImmediate(redactor);
    try {
      const input = parseArguments(entry, args ?? {});
      const timeoutMs = entry.tool.timeoutMs ?? this.defaultTimeoutMs;
      const output = await call.run(() => entry.run(input, call), timeoutMs, name);
      result = success(entry.tool, this.present(entry, output, input), redactor());
    } catch (error) {
      result = this.failure(name, error, origin, redactor());
    }
    const record: CallRecord = {
      requestId: origin.requestId,
      transport: origin.transport,
      tool: name,
      durationMs: Math.round((performance.now() - start) * 1000) / 1000,
      outcome: result.isError ? result._meta.error.code : 'ok',
    };
    for (const observer of this.observers) observer(record);
    return result;
  }

  /** A tool that calls one which writes or runs code is not read-only itself. */
  private infoOf({ info, tool: { calls = [] } }: Entry): ToolInfo {
    const acts = (name: string): boolean =>
      this.entries.get(name)?.info.annotations.readOnlyHint === false;
    if (!info.annotations.readOnlyHint || !calls.some(acts)) return info;
    const annotations = { destructiveHint: false, ...info.annotations, readOnlyHint: false };
    return { ...info, annotations };
  }

  private present(entry: Entry, output: unknown, input: unknown): Record<string, unknown> {
    const full = parseOutput(entry, output);
    if (!entry.tool.brief || !wantsBrief(input)) return full;
    const cut = new Shortener();
    const context = { input: input as typeof full, cut, hasTool: (name: string) => this.has(name) };
    const brief = { ...entry.tool.brief(full, context), omitted: cut.omitted };
    // Parsing puts the fields in the schema's order, and a brief result leads with what matters.
    return { ...brief, ...parseOutput(entry, brief) };
  }

  private entryOf(name: string): Entry {
    const entry = this.entries.get(name);
    if (entry) return entry;
    throw new KernelError(
      'UNKNOWN_TOOL',
      `No tool is named "${clip(this.redactor.message(name))}".`,
      {
        hint: `The tools are: ${[...this.entries.keys()].join(', ')}.`,
      },
    );
  }

  // No structuredContent here: MCP clients check it against the output schema even on an error.
  private failure(
    tool: string,
    thrown: unknown,
    origin: CallOrigin,
    redactor: Redactor,
  ): ToolResult {
    const mask = (text: string): string => clip(redactor.message(text), 20_000);
    let error: ErrorInfo;
    if (isToolError(thrown)) {
      error = { code: thrown.code, message: mask(thrown.message) };
      if (thrown.hint) error.hint = mask(thrown.hint);
    } else {
      error = { code: 'INTERNAL_ERROR', message: mask(`${tool} failed: ${messageOf(thrown)}`) };
      // Frames only: the message may quote the caller's source.
      const frames = (thrown as Partial<Error> | undefined)?.stack?.match(/(?<=\n {4})at .*/g);
      this.logger.error('tool threw', { ...origin, tool, frames });
    }
    return {
      content: [{ type: 'text', text: formatError(error) }],
      isError: true,
      _meta: { error },
    };
  }
}
