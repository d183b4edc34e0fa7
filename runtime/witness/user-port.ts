import fs from 'node:fs';
import type { Socket } from 'node:net';
import tls from 'node:tls';
import type { Config, Json, NodeKeys } from '../contract.js';
import { signedInput, signIn } from '../port/handshake.js';
import { deriveKeys } from '../port/keys.js';
import { parseObject } from '../request.js';
import { connectThroughRelay } from './relay.js';

const DEFAULT_PORT = 8081;
const NODE_CONFIG = '../../../../cfg/hp.cfg';
/** A node takes one connection for each key, and an earlier ledger's may still be open. */
const KEYS_IN_ROTATION = 8;

interface Sender {
  keys: NodeKeys;
  ledger: number;
  config: Config;
}

interface OwnNode {
  port: number;
  /** How long a connection must outlast this run. Zero where no process can be started. */
  holdMs: number;
}

function findOwnNode(): OwnNode {
  // Node's permission model, under which the simulator runs a contract, allows no relay.
  if ('permission' in process) return { port: DEFAULT_PORT, holdMs: 0 };
  const read = (file: string): Json | undefined => {
    try {
      return parseObject(fs.readFileSync(file, 'utf8'));
    } catch {
      return undefined;
    }
  };
  const user = read(NODE_CONFIG)?.user as { port?: number } | undefined;
  const consensus = read('../patch.cfg')?.consensus as { roundtime?: number } | undefined;
  return { port: user?.port ?? DEFAULT_PORT, holdMs: 3 * (consensus?.roundtime ?? 2000) };
}

/** Resolves once the node has read the input. */
function converse(socket: Socket, host: string, input: string, sender: Sender): Promise<void> {
  const { ledger } = sender;
  const keys = deriveKeys(sender.keys.privateKey, `witness-port/${ledger % KEYS_IN_ROTATION}`);
  return new Promise((resolve, reject) => {
    socket.on('error', reject);
    socket.on('close', () => reject(new Error('it closed the connection')));
    const send = signIn(socket, host, keys, ({ type, status, reason }) => {
      if (status === 'rejected') reject(new Error(`it rejected the input: ${String(reason)}`));
      if (type === 'lcl_response') resolve();
      if (type !== 'server_challenge_response') return;
      send(signedInput(keys, input, ledger + 1, ledger));
      // "Accepted" comes only with a later ledger. The answer to this shows that the input was read.
      send({ type: 'lcl' });
    });
  });
}

async function submitTo(url: URL, input: string, sender: Sender, holdMs: number): Promise<void> {
  const target = { host: url.hostname.replace(/[[\]]/g, ''), port: Number(url.port || 443) };
  const relayed = holdMs > 0 ? await connectThroughRelay(target, holdMs) : undefined;
  // Nodes sign their own certificates. The report is public, and carries its own signature.
  const socket = tls.connect({ ...target, socket: relayed, rejectUnauthorized: false });
  const ms = sender.config.voteTimeoutMs;
  const timer = setTimeout(() => socket.destroy(new Error(`no answer in ${ms} ms`)), ms);
  try {
    await converse(socket, url.host, input, sender);
  } finally {
    clearTimeout(timer);
    socket.destroy();
  }
}

/** Hands an input to this node's own user port or, failing that, to one of `userPorts`. */
export async function submitInput(input: string, sender: Sender): Promise<boolean> {
  const { port, holdMs } = findOwnNode();
  const { userPorts } = sender.config;
  // One other port for each ledger, so that dead ones cannot add up to a long wait.
  const other = userPorts[sender.ledger % userPorts.length];
  for (const url of [`wss://127.0.0.1:${port}`, ...(other ? [other] : [])]) {
    try {
      await submitTo(new URL(url), input, sender, holdMs);
      return true;
    } catch (error) {
      console.error(`The report did not reach ${url}: ${String(error)}`);
    }
  }
  return false;
}
