import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { packagePath, parseJsonFile, toErrorInfo } from '../../../core/index.js';
import { isLocal, listenOnLoopback, LOOPBACK } from '../user-port/loopback.js';
import { MAX_MESSAGE_BYTES } from '../user-port/session.js';
import { runControl } from './controls.js';
import type { Dev } from './dev.js';

const REFRESH_MS = 100;
const FILES = new Map([
  ['/', ['index.html', 'text/html']],
  ['/main.js', ['main.js', 'text/javascript']],
  ['/main.css', ['main.css', 'text/css']],
  ['/icon.svg', ['icon.svg', 'image/svg+xml']],
]);
const HEADERS = {
  'content-security-policy':
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
  'x-content-type-options': 'nosniff',
  'cross-origin-resource-policy': 'same-origin',
  'cache-control': 'no-store',
};

/** Why a request is not one of this page's own, or of a program on this machine. */
function refusalOf({ method, headers }: IncomingMessage): string | undefined {
  const { host = '', origin } = headers;
  if (!isLocal(`http://${host}`)) return 'The Host header must name loopback.';
  if (origin !== undefined && origin !== `http://${host}`)
    return 'Other origins may not use this page.';
  if (method !== 'POST') return undefined;
  if (!headers['content-type']?.startsWith('application/json')) return 'Send application/json.';
  const isBounded = Number(headers['content-length']) <= MAX_MESSAGE_BYTES;
  return isBounded ? undefined : `Send a Content-Length, of ${MAX_MESSAGE_BYTES} bytes at most.`;
}

function reply(response: ServerResponse, status: number, body: unknown): void {
  response
    .writeHead(status, { ...HEADERS, 'content-type': 'application/json' })
    .end(JSON.stringify(body));
}

export class PageServer {
  private readonly watchers = new Set<ServerResponse>();
  private timer?: NodeJS.Timeout;
  private readonly server = createServer((request, response) => {
    const refusal = refusalOf(request);
    if (refusal) return reply(response, 403, { error: { code: 'FORBIDDEN', message: refusal } });
    return void this.route(request, response).catch((error: unknown) =>
      reply(response, 400, { error: this.masked(toErrorInfo(error)) }),
    );
  });

  constructor(private readonly dev: Dev) {}

  async listen(port: number): Promise<string> {
    return `http://${LOOPBACK}:${await listenOnLoopback(this.server, port, 'the page')}/`;
  }

  /** Sends each open page the cluster as it is, soon. */
  refresh(): void {
    if (this.watchers.size === 0) return;
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      const event = `data: ${JSON.stringify(this.dev.view())}\n\n`;
      for (const watcher of this.watchers) {
        // Each event holds everything, so a page that is behind can do with a later one.
        if (watcher.writableNeedDrain) this.refresh();
        else watcher.write(event);
      }
    }, REFRESH_MS);
  }

  close(): Promise<void> {
    clearTimeout(this.timer);
    const closed = new Promise<void>((resolve) => this.server.close(() => resolve()));
    this.server.closeAllConnections();
    return closed;
  }

  private masked<Value>(value: Value): Value {
    return this.dev.cluster.build.redactor.result(value);
  }

  private async route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { dev } = this;
    const path = request.url?.replace(/\?.*/s, '') ?? '';
    const [, action = '', id = ''] = /^\/api\/(\w+)(?:\/(\d+))?$/.exec(path) ?? [];
    const [file, type] = FILES.get(path) ?? [];
    if (request.method === 'POST') {
      const input = parseJsonFile(Buffer.from(await text(request)), 'request');
      return reply(response, 200, { text: this.masked(await runControl(dev, action, input)) });
    }
    if (file) {
      const body = await readFile(packagePath('dist', 'dev-page', file));
      return void response
        .writeHead(200, { ...HEADERS, 'content-type': `${type}; charset=utf-8` })
        .end(body);
    }
    if (action === 'events') {
      response
        .writeHead(200, { ...HEADERS, 'content-type': 'text/event-stream' })
        .write('retry: 500\n\n');
      this.watchers.add(response.once('close', () => this.watchers.delete(response)));
      return this.refresh();
    }
    if (action === 'scenario') return reply(response, 200, dev.scenario());
    if (action === 'diff')
      return reply(response, 200, {
        text: this.masked(await dev.cluster.timeline.diffOf(Number(id))),
      });
    return reply(response, 404, {
      error: { code: 'NOT_FOUND', message: 'There is no such page.' },
    });
  }
}
