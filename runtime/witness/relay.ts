// HotPocket collects inputs only after the contract has ended, and drops those of a user who has
// left by then. So the connection goes through a process that stays, and holds it open. There is
// one for each node: nobody reaps the contract's orphans, so one for each report would pile up.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import net from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RELAY_PROGRAM } from './relay-program.js';

const START_MS = 5000;
const RETRY_MS = 50;
const IDLE_MS = 24 * 60 * 60 * 1000;

function connect(path: string): Promise<net.Socket | undefined> {
  return new Promise((resolve) => {
    const socket = net.connect(path, () => resolve(socket));
    socket.once('error', () => resolve(undefined));
  });
}

export async function connectThroughRelay(
  { host, port }: { host: string; port: number },
  holdMs: number,
  idleMs: number = IDLE_MS,
): Promise<net.Socket> {
  const settings = [host, String(port), String(holdMs), String(idleMs)];
  const name = createHash('sha256')
    .update([process.getuid?.(), ...settings].join())
    .digest('hex');
  const path = join(tmpdir(), `witness-${name.slice(0, 16)}.sock`);
  let socket = await connect(path);
  if (!socket) {
    const args = ['-e', RELAY_PROGRAM, path, ...settings];
    const relay = spawn(process.execPath, args, { cwd: '/', detached: true, stdio: 'ignore' });
    relay.on('error', (error) => console.error(error)).unref();
  }
  for (let waited = 0; !socket && waited < START_MS; waited += RETRY_MS) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    socket = await connect(path);
  }
  if (!socket) throw new Error('the relay did not start');
  return socket;
}
