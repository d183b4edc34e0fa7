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
