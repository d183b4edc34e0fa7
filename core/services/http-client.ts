import type { IncomingHttpHeaders } from 'node:http';
import { KernelError } from '../errors.js';
import { VERSION } from '../package.js';

const DEFAULT_TIMEOUT_MS = 10_000;
const DEFAULT_MAX_BYTES = 5 * 1024 * 1024;
const DEFAULT_RETRIES = 2;
const MAX_RETRIES = 5;
const RETRY_DELAY_MS = 150;

export interface HttpRequest {
  method?: 'GET' | 'HEAD' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Added to the URL's own query. Undefined values are left out. */
  query?: Record<string, string | number | boolean | undefined>;
  headers?: Record<string, string | undefined>;
  json?: unknown;
  body?: string;
  /** For the whole request, retries included. 10 s by default. */
  timeoutMs?: number;
  /** After a dropped connection, 502, 503 or 504. At most 5; by default 2 for GET, else 0. */
  retries?: number;
  /** After decompression. 5 MiB by default. */
  maxBytes?: number;
  /** Off by default, since a redirect would carry API keys in headers to another host. */
  followRedirects?: boolean;
  signal?: AbortSignal;
}

export interface HttpResponse {
  status: number;
  ok: boolean;
  headers: IncomingHttpHeaders;
  text: string;
  /** Throws SERVICE_FAILED. */
  json(): unknown;
}

export interface HttpClient {
  /**
   * Resolves for any status. Rejects with a ToolError (HTTP_TIMEOUT, SERVICE_FAILED,
   * HTTP_UNREACHABLE) that names only the host, since the rest of a URL may hold a key.
   */
  request(url: string | URL, options?: HttpRequest): Promise<HttpResponse>;
}

function toUrl(base: string | URL, query: HttpRequest['query'] = {}): URL {
  const url = URL.canParse(String(base)) ? new URL(base) : undefined;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw new KernelError('INVALID_CONFIG', 'The address to call is not an http or https URL.');
  }
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }
  return url;
}

function parseJson(text: string, host: string, status: number): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    throw new KernelError(
      'SERVICE_FAILED',
      `${host} sent a reply that is not JSON (HTTP ${status}).`,
    );
  }
}

async function request(base: string | URL, options: HttpRequest = {}): Promise<HttpResponse> {
  const { method = 'GET', timeoutMs = DEFAULT_TIMEOUT_MS, maxBytes = DEFAULT_MAX_BYTES } = options;
  const url = toUrl(base, options.query);
  const { host } = url;
  const { got } = await import('got');
  options.signal?.throwIfAborted();

  const stop = new AbortController();
  const cancel = (): void => stop.abort(options.signal?.reason);
  options.signal?.addEventListener('abort', cancel, { once: true });
  const timer = setTimeout(() => {
    stop.abort(new KernelError('HTTP_TIMEOUT', `${host} did not answer within ${timeoutMs} ms.`));
  }, timeoutMs);

  try {
    const { statusCode, headers, body } = await got(url, {
      method,
      headers: { 'user-agent': `evernode-mcp-kernel/${VERSION}`, ...options.headers },
      json: options.json,
      body: options.body,
      signal: stop.signal,
      throwHttpErrors: false,
      followRedirect: options.followRedirects ?? false,
      maxRedirects: 3,
      retry: {
        limit: Math.min(options.retries ?? (method === 'GET' ? DEFAULT_RETRIES : 0), MAX_RETRIES),
        methods: [method],
        statusCodes: [502, 503, 504],
        errorCodes: ['ECONNRESET', 'EPIPE', 'EAI_AGAIN'],
        calculateDelay: ({ computedValue, attemptCount }) =>
          computedValue === 0 ? 0 : RETRY_DELAY_MS * 2 ** (attemptCount - 1),
      },
    }).on('downloadProgress', ({ transferred }) => {
      if (transferred <= maxBytes) return;
      stop.abort(new KernelError('SERVICE_FAILED', `${host} sent more than ${maxBytes} bytes.`));
    });
    stop.signal.throwIfAborted();
    return {
      status: statusCode,
      ok: statusCode >= 200 && statusCode < 300,
      headers,
      text: body,
      json: () => parseJson(body, host, statusCode),
    };
  } catch (error) {
    stop.signal.throwIfAborted();
    const { code = 'unknown cause' } = error as NodeJS.ErrnoException;
    throw new KernelError('HTTP_UNREACHABLE', `Could not reach ${host} (${code}).`);
  } finally {
    clearTimeout(timer);
    options.signal?.removeEventListener('abort', cancel);
  }
}

export const httpClient: HttpClient = { request };
