// A registered symbol, because a plugin may bring its own copy of this package.
const TOOL_ERROR = Symbol.for('evernode-mcp-kernel.ToolError');

export interface ToolErrorOptions {
  /** What the caller should do next. */
  hint?: string;
  cause?: unknown;
}

/** The one shape in which a failure reaches a caller. */
export interface ErrorInfo {
  code: string;
  message: string;
  hint?: string;
}

/** A failure that the caller can act on: a stable code, what happened, and what to do next. */
export class ToolError extends Error {
  override readonly name: string = 'ToolError';
  readonly code: string;
  readonly hint: string | undefined;

  constructor(code: string, message: string, { hint, cause }: ToolErrorOptions = {}) {
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
    this.hint = hint;
    Object.defineProperty(this, TOOL_ERROR, { value: true });
  }
}

/** A class of errors whose codes are the rows of one table. */
export interface ErrorClass<Code extends string = string> {
  new (code: Code, message: string, options?: ToolErrorOptions): ToolError;
  readonly meanings: Readonly<Record<Code, string>>;
}

export type CodeOf<Catalogue extends { meanings: object }> = keyof Catalogue['meanings'] & string;

export function defineErrors<Code extends string>(
  meanings: Record<Code, string>,
): ErrorClass<Code> {
  return class extends ToolError {
    static readonly meanings = meanings;
  };
}

/** The codes that mean the same everywhere. A plugin throws these before it defines its own. */
export const KernelError = defineErrors({
  INVALID_ARGUMENTS: 'An argument is missing, unknown or wrong. The message names it.',
  INPUT_TOO_LARGE: 'The input is past a limit of size, which the message gives.',
  NOT_FOUND: 'What was named does not exist: a path, a route, a transaction, a function.',
  INVALID_CONFIG: 'A setting is wrong, or the settings together would be unsafe.',
  FOLDER_NOT_ALLOWED: 'The path is outside the folders that the server may use.',
  FILE_UNREADABLE: 'A file could not be opened.',
  INVALID_FILE: 'A file is not valid in its encoding or its format.',
  FILE_UNWRITABLE: 'A file could not be written.',
  FILE_EXISTS: 'Nothing was written, because it would replace a file.',

  TIMEOUT: 'The call passed its deadline, and was stopped.',
  CANCELLED: 'The caller stopped the call.',
  BUSY: 'The worker queue is full, or the last request is still running. Try again.',
  OUT_OF_MEMORY: "The call's worker passed `workerMemoryMb`, and was replaced.",
  WORKER_CRASHED: "The call's worker died, and was replaced.",
  PACKAGE_MISSING: 'An optional package is needed. The hint says what to install.',
  INVALID_OUTPUT: 'A fault in the tool: its result does not fit its schema.',
  INTERNAL_ERROR: 'A fault in the tool: it threw an error that has no code.',

  HTTP_UNREACHABLE: 'An outside service could not be reached.',
  HTTP_TIMEOUT: 'An outside service did not answer in time.',
  SERVICE_FAILED: 'An outside service refused the request, or its reply cannot be used.',
  RATE_LIMITED: 'This server, or a service behind it, is limiting requests. Wait, then try again.',

  PLUGIN_NOT_FOUND: 'A plugin that was named, or that another one needs, is not there.',
  PLUGIN_INVALID: 'A plugin is malformed, is for another `apiVersion`, or failed to start.',
  PLUGIN_CONFLICT: 'Two plugins claim one name, or need each other.',

  CANNOT_LISTEN: 'The address is taken, or is not allowed.',
  UNAUTHORIZED: 'The token or the sign-in is missing, wrong or expired.',
  FORBIDDEN: 'The Host header, the origin or the account is not allowed.',
  PARSE_ERROR: 'The message is not JSON.',
  INVALID_REQUEST: 'The request is malformed, was cut off, or uses the wrong HTTP method.',
  METHOD_NOT_FOUND: 'No JSON-RPC method has that name.',
  INVALID_PARAMS: "The request's `params` are malformed.",
  UNKNOWN_TOOL: 'No loaded plugin has that tool.',
  UNKNOWN_PROMPT: 'No loaded plugin has that prompt.',
  UNKNOWN_RESOURCE: 'No loaded plugin has that resource.',
  MESSAGE_TOO_LARGE: 'The message is past `maxMessageBytes`.',
  JSON_TOO_DEEP: 'The message is nested past `maxJsonDepth`.',
  BATCH_TOO_LARGE: 'The batch is longer than `maxBatchSize`.',
  SERVER_BUSY: 'The server has `maxCallsInFlight` calls running.',
  TOO_MANY_CALLS: 'This client, or this chat turn, has made as many calls as it may at once.',
  TOO_MANY_CONNECTIONS: 'The server has `maxConnections` connections open.',
  SLOW_READER: 'A WebSocket client left too many replies unread, and was closed.',
  SHUTTING_DOWN: 'The server is stopping.',
});

export type KernelCode = CodeOf<typeof KernelError>;

export function isToolError(error: unknown): error is ToolError {
  return typeof error === 'object' && error !== null && TOOL_ERROR in error;
}

/** The message of anything thrown, without stack frames. */
export function messageOf(error: unknown): string {
  const message =
    typeof error === 'object' && error !== null && 'message' in error ? error.message : error;
  return typeof message === 'object' && message !== null
    ? 'a value that is not an Error was thrown'
    : String(message).replace(/\n\s+at .*/g, '');
}

export function toErrorInfo(error: unknown): ErrorInfo {
  if (!isToolError(error)) return { code: 'INTERNAL_ERROR', message: messageOf(error) };
  const { code, message, hint } = error;
  return hint === undefined ? { code, message } : { code, message, hint };
}

export function fromErrorInfo({ code, message, hint }: ErrorInfo): ToolError {
  return new ToolError(code, message, { hint });
}

export function formatError(error: ErrorInfo): string {
  return `${error.code}: ${error.message}${error.hint ? `\n${error.hint}` : ''}`;
}
