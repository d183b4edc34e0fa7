export interface Failure {
  code: string;
  message: string;
  hint?: string;
}

/** An error whose words are meant for the person. */
export class PageError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

export const unreachable = (command: string): Failure => ({
  code: 'UNREACHABLE',
  message: 'The server does not answer.',
  hint: `Check that "evernode-mcp ${command}" is still running, then try again.`,
});

export function toFailure(error: unknown): Failure {
  if (error instanceof PageError) return error.failure;
  return { code: 'PAGE_ERROR', message: error instanceof Error ? error.message : String(error) };
}
