import type { Failure, Json } from '../../protocol.js';
import { PageError, unreachable } from '../../../web/failure.js';

interface Incoming {
  id?: number | null;
  result?: Json;
  error?: { data: Failure };
  params?: { progressToken: number; message?: string };
}

export interface RequestOptions {
  signal?: AbortSignal;
  onProgress?(message: string): void;
}

interface Waiting extends RequestOptions {
  resolve(result: Json): void;
  reject(error: PageError): void;
}

const CANCELLED: Failure = { code: 'CANCELLED', message: 'You stopped the call.' };

/** JSON-RPC over the server's WebSocket. It connects when it is needed, and again after a close. */
export class RpcSocket {
  private opening: Promise<WebSocket> | undefined;
  private readonly waiting = new Map<number, Waiting>();
  private lastId = 0;

  constructor(private readonly beforeOpening: () => Promise<void>) {}

  async request(method: string, params: Json, options: RequestOptions = {}): Promise<Json> {
    if (!this.opening) await this.beforeOpening();
    const socket = await (this.opening ??= this.open());
    const send = (message: Json): void =>
      socket.send(JSON.stringify({ jsonrpc: '2.0', ...message }));
    const id = ++this.lastId;
    return new Promise<Json>((resolve, reject) => {
      this.waiting.set(id, { ...options, resolve, reject });
      send({ id, method, params: { ...params, _meta: { progressToken: id } } });
      options.signal?.addEventListener('abort', () => {
        send({ method: 'notifications/cancelled', params: { requestId: id } });
        reject(new PageError(CANCELLED));
      });
    }).finally(() => this.waiting.delete(id));
  }

  private open(): Promise<WebSocket> {
    return new Promise((resolve, reject) => {
      const socket = new WebSocket(`${location.origin.replace(/^http/, 'ws')}/ws`);
      socket.onopen = () => resolve(socket);
      socket.onmessage = ({ data }: MessageEvent<string>) =>
        this.receive(JSON.parse(data) as Incoming);
      socket.onclose = () => {
        this.opening = undefined;
        reject(new PageError(unreachable('chat')));
        this.rejectAll(unreachable('chat'));
      };
    });
  }

  private receive({ id, result, error, params }: Incoming): void {
    if (params?.message) this.waiting.get(params.progressToken)?.onProgress?.(params.message);
    // A message that was too large to read is refused without its id.
    if (id === null && error) this.rejectAll(error.data);
    const waiting = id ? this.waiting.get(id) : undefined;
    if (error) waiting?.reject(new PageError(error.data));
    else if (result) waiting?.resolve(result);
  }

  private rejectAll(failure: Failure): void {
    for (const { reject } of this.waiting.values()) reject(new PageError(failure));
  }
}
