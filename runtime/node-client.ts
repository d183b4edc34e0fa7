// What client.mjs needs of hotpocket-js-client, on Node's own modules: it works with no install.
import { randomBytes } from 'node:crypto';
import net from 'node:net';
import tls from 'node:tls';
import type { Json, NodeKeys } from './contract.js';
import { signedInput, signIn, type Send } from './port/handshake.js';
import { deriveKeys } from './port/keys.js';

const CONNECT_MS = 10_000;

function openSocket(url: URL): net.Socket {
  const host = url.hostname.replace(/[[\]]/g, '');
  if (url.protocol === 'ws:') return net.connect(Number(url.port || 80), host);
  // Nodes sign their own certificates, and hotpocket-js-client accepts any as well.
  const servername = net.isIP(host) ? undefined : host;
  return tls.connect({
    host,
    port: Number(url.port || 443),
    servername,
    rejectUnauthorized: false,
  });
}

class Connection {
  private readonly urls: URL[];
  private readonly keys: NodeKeys;
  private readonly listeners = new Set<(message: Json) => void>();
  private socket: net.Socket | undefined;
  private send: Send = () => undefined;
  private connecting: Promise<boolean> | undefined;
  private nonce = 0;

  constructor(urls: string[], keys: NodeKeys) {
    const wrong = urls.find((url) => !/^wss?:\/\//i.test(url) || !URL.canParse(url));
    if (wrong !== undefined) throw new Error(`"${wrong}" must be like wss://host:port.`);
    this.urls = urls.map((url) => new URL(url));
    this.keys = keys;
  }

  /** Connects to the first node that answers, unless the last connection stands. */
  connect(): Promise<boolean> {
    this.connecting ??= (async () => {
      for (const url of this.urls) if (await this.open(url)) return true;
      return false;
    })().then((isOpen) => {
      const forget = (): undefined => (this.connecting = undefined);
      if (isOpen) this.socket?.once('close', forget);
      else forget();
      return isOpen;
    });
    return this.connecting;
  }

  async close(): Promise<void> {
    this.socket?.destroy();
  }

  on(type: string, listener: (message: Json) => void): void {
    this.listeners.add((message) => message.type === type && listener(message));
  }

  async submitContractInput(input: string): Promise<object | undefined> {
    if (!(await this.connect())) return undefined;
    const lcl = await this.ask({ type: 'lcl' }, ({ type }) => type === 'lcl_response');
    if (!lcl) return undefined;
    this.nonce = Math.max(this.nonce + 1, Date.now());
    const message = signedInput(this.keys, input, this.nonce, Number(lcl.ledger_seq_no));
    // Only a status's reason is used, to explain a silence, so any rejection will do.
    const status = this.ask(message, (answer) => answer.status === 'rejected');
    return { submissionStatus: status.then((rejection) => rejection ?? {}) };
  }

  async submitContractReadRequest(content: string, id: string, ms: number): Promise<unknown> {
    if (!(await this.connect())) return null;
    const request = { type: 'contract_read_request', id, content };
    return (await this.ask(request, (answer) => answer.reply_for === id, ms))?.content ?? null;
  }

  private async open(url: URL): Promise<boolean> {
    const socket = (this.socket = openSocket(url));
    socket.on('error', () => socket.destroy());
    this.send = signIn(socket, url.host, this.keys, (message) => {
      for (const listener of this.listeners) listener(message);
    });
    const welcome = await this.next(({ type }) => type === 'server_challenge_response', CONNECT_MS);
    if (!welcome) socket.destroy();
    return welcome !== undefined;
  }

  private ask(
    message: Json,
    isAnswer: (answer: Json) => boolean,
    ms = CONNECT_MS,
  ): Promise<Json | undefined> {
    const answer = this.next(isAnswer, ms);
    this.send(message);
    return answer;
  }

  /** Undefined at the deadline, or when the connection ends. */
  private next(isWanted: (message: Json) => boolean, ms: number): Promise<Json | undefined> {
    const { socket } = this;
    return new Promise((resolve) => {
      const finish = (message?: Json): void => {
        clearTimeout(timer);
        socket?.off('close', giveUp);
        this.listeners.delete(listener);
        resolve(message);
      };
      const giveUp = (): void => finish();
      const listener = (message: Json): unknown => isWanted(message) && finish(message);
      const timer = setTimeout(giveUp, ms);
      socket?.setMaxListeners(0).once('close', giveUp);
      this.listeners.add(listener);
    });
  }
}

/** In hex, as HotPocket writes them. Without a private key, a new pair. */
export function generateKeys(privateKey?: string): NodeKeys {
  if (privateKey === undefined) return deriveKeys(randomBytes(32).toString('hex'), 'user');
  const key = privateKey.toLowerCase();
  return { publicKey: `ed${key.slice(66)}`, privateKey: key };
}

export const events: { contractOutput: string } = { contractOutput: 'contract_output' };

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- it stands in for an untyped library
export async function createClient(urls: string[], keys: NodeKeys): Promise<any> {
  return new Connection(urls, keys);
}
