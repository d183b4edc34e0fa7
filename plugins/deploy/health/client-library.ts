// hotpocket-js-client, unchanged, on a socket of ours. By itself it looks names up, logs to stdout,
// and tells neither a node's key nor why a connection failed.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { compileFunction } from 'node:vm';
import { packagePath } from '../../../core/index.js';

/** The part of the client that is used. It leaves out every way to send an input. */
export interface Client {
  connect(): Promise<boolean>;
  close(): Promise<void>;
  on(event: 'connection_change', listener: (url: string, change: 'add' | 'remove') => void): void;
  getStatus(): Promise<unknown>;
  getLedgerBySeqNo(seqNo: number): Promise<unknown>;
}

/** What the client asks of a WebSocket. */
export interface ClientSocket {
  readonly readyState: number;
  addEventListener(type: string, listener: (event: unknown) => unknown): void;
  send(bytes: Uint8Array): void;
  close(): void;
}

interface Library {
  generateKeys(): Promise<object>;
  createClient(urls: string[], keys: object, options: object): Promise<Client>;
}

/** The caller keeps the deadlines. At its own, the client would hang up in mid-handshake. */
const NEVER_MS = 2 ** 31 - 1;

const file = createRequire(packagePath('package.json')).resolve('hotpocket-js-client');
const requireBeside = createRequire(file);
const load = compileFunction(
  readFileSync(file, 'utf8'),
  ['module', 'require', 'console', 'window'],
  {
    filename: file,
  },
);

/** A client with a key of its own, since a node takes one connection for each key. */
export async function createClient(url: string, openSocket: () => ClientSocket): Promise<Client> {
  // `new` gives what a plain function returns.
  function Socket(): ClientSocket {
    return openSocket();
  }
  const module = {} as { exports: Library };
  const require = (name: string): unknown =>
    name === 'ws' ? Object.assign(Socket, { OPEN: 1 }) : requireBeside(name);
  load(module, require, { log: () => undefined });
  const keys = await module.exports.generateKeys();
  return module.exports.createClient([url], keys, { connectionTimeoutMs: NEVER_MS });
}
