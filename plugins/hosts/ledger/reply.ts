// What a Xahau server's HTTP reply means: a result, a refusal, or a reason to wait.
import { isRecord, KernelError, type HttpResponse, type ToolError } from '../../../core/index.js';

export type Fields = Record<string, unknown>;

/** A failure that may pass. */
export interface Setback {
  error: ToolError;
  attempts: number;
  /** As long as the server asked for. */
  waitMs?: number;
}

export type Reply = { result: Fields } | { refusal: string } | { setback: Setback };

export const BUSY_ATTEMPTS = 6;
export const GLITCH_ATTEMPTS = 3;

const OVER_QUOTA = /slowDown|tooBusy|rate limit|quota|overloaded/i;
const NOT_READY = ['noNetwork', 'noCurrent', 'notSynced'];
export const OTHER_SERVER = 'name another server in EVERNODE_MCP_XAHAU_URL';

function parse(text: string): Fields | undefined {
  try {
    const body: unknown = JSON.parse(text);
    return isRecord(body) ? body : undefined;
  } catch {
    return undefined;
  }
}

function askedWaitMs(complaint: string, { headers }: HttpResponse): number | undefined {
  const [, ms] = /retry in ~?(\d{1,9}) ?ms/i.exec(complaint) ?? [];
  const [seconds] = /^\d{1,6}$/.exec(headers['retry-after'] ?? '') ?? [];
  if (ms !== undefined) return Number(ms);
  return seconds === undefined ? undefined : Number(seconds) * 1000;
}

function overQuota(source: string, sign: string, waitMs: number | undefined): Setback {
  const wait = waitMs === undefined ? 'a minute' : `${Math.ceil(waitMs / 1000)} s`;
  const error = new KernelError(
    'RATE_LIMITED',
    `The Xahau server ${source} is overloaded, or its rate limit was reached (${sign}).`,
    { hint: `Try again in ${wait}, or ${OTHER_SERVER}.` },
  );
  return { error, attempts: BUSY_ATTEMPTS, waitMs };
}

export const serverFailed = (source: string, what: string): ToolError =>
  new KernelError('SERVICE_FAILED', `The Xahau server ${source} ${what}.`, {
    hint: `Try again, or ${OTHER_SERVER}.`,
  });

/** The server's own words are never repeated, since a proxy may echo the URL with its key. */
export function readReply(response: HttpResponse, source: string): Reply {
  const { status, text } = response;
  const body = parse(text);
  const result = isRecord(body?.result) ? body.result : undefined;
  const { error, error_message: detail } = result ?? body ?? {};
  if (response.ok && result && error === undefined && result.status !== 'error') return { result };

  const complaint = body ? JSON.stringify([error, detail]) : text.slice(0, 500);
  const code = typeof error === 'string' && /^[a-z]{3,24}$/i.test(error) ? error : undefined;
  const setback = (what: string, attempts: number): Reply => ({
    setback: { error: serverFailed(source, what), attempts },
  });
  if (code && NOT_READY.includes(code)) {
    return setback(`is not in step with the network (${code})`, BUSY_ATTEMPTS);
  }
  if (status === 429 || status === 503 || OVER_QUOTA.test(complaint)) {
    const sign = code ?? (response.ok ? 'quota exhausted' : `HTTP ${status}`);
    return { setback: overQuota(source, sign, askedWaitMs(complaint, response)) };
  }
  // Behind one address there may be several servers, of which one is a ledger behind.
  if (code === 'lgrNotFound') {
    return setback('does not have the ledger that was being read (lgrNotFound)', GLITCH_ATTEMPTS);
  }
  if (status === 502 || status === 504) return setback(`answered HTTP ${status}`, GLITCH_ATTEMPTS);
  if (code) return { refusal: code };
  return setback(response.ok ? 'sent no JSON-RPC result' : `answered HTTP ${status}`, 1);
}
