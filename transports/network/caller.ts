import { Refusal } from '../rpc/errors.js';

/** Whom an access token names. */
export interface Caller {
  subject: string;
  expiresAtMs: number;
}

/** A refusal that tells the client how to get in, in `WWW-Authenticate`. */
export class Challenge extends Refusal {
  readonly header: string;

  constructor(
    status: 401 | 403,
    message: string,
    hint: string,
    parameters: Record<string, string | undefined> = {},
  ) {
    super(status, status === 401 ? 'UNAUTHORIZED' : 'FORBIDDEN', message, hint);
    const pairs = Object.entries(parameters).flatMap(([name, value]) =>
      value ? `${name}="${value}"` : [],
    );
    this.header = `Bearer ${pairs.join(', ')}`.trim();
  }
}
