import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll } from '@jest/globals';
import { packagePath } from '../core/index.js';
import { BIN, cleanEnv } from './cli.js';

export const PROBE = packagePath('test', 'plugins', 'probe.js');

const children = new Set();
afterAll(() => children.forEach((child) => child.kill('SIGKILL')));

/** Polls until `check` gives something truthy, and gives that. */
export async function until(check, timeoutMs = 30_000) {
  for (const giveUpAt = Date.now() + timeoutMs; Date.now() < giveUpAt; await sleep(20)) {
    const value = await check();
    if (value) return value;
  }
  throw new Error(`Still false after ${timeoutMs} ms: ${check}`);
}

/** Starts a program that is killed, at the latest, when the test file ends. */
export function start(command, args, options = {}) {
  const child = spawn(command, args, { ...options, env: cleanEnv(options.env) });
  children.add(child);
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (text) => (stderr += text));
  const exited = once(child, 'close').then(([code]) => code);
  return {
    child,
    exited,
    stderr: () => stderr,
    stop(signal = 'SIGTERM') {
      child.kill(signal);
      return exited;
    },
  };
}

/** The built `evernode-mcp serve` on a free loopback port. */
export async function startServe(args = [], env = {}) {
  const server = start(process.execPath, [BIN, 'serve', '--port', '0', ...args], { env });
  const url = await until(() => {
    if (server.child.exitCode !== null) throw new Error(server.stderr());
    return /^listening on (\S+)\n/m.exec(server.stderr())?.[1];
  });
  const logs = () => (server.stderr().match(/^\{.*\}$/gm) ?? []).map((line) => JSON.parse(line));
  return { ...server, url, logs };
}
