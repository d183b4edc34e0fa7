import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BIN, ROOT } from '../measure.js';

export const BASELINE = path.join(ROOT, 'bench/baselines/sdk-server.js');
export const WITH_DOUBLE = ['--plugin', path.join(ROOT, 'bench/support/double-plugin.js')];

/** Starts a server with its log going to a file, as under a service manager. */
export async function startListener(args, env = {}) {
  const folder = mkdtempSync(path.join(tmpdir(), 'evernode-bench-'));
  const log = path.join(folder, 'log');
  const descriptor = openSync(log, 'w');
  const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'ignore', descriptor] });
  closeSync(descriptor);
  const exited = once(child, 'exit');
  for (;;) {
    const text = readFileSync(log, 'utf8');
    if (child.exitCode !== null) throw new Error(text);
    const url = /^listening on (\S+)\n/m.exec(text)?.[1];
    const stop = () => (child.kill(), exited.then(() => rmSync(folder, { recursive: true })));
    if (url) return { url, stop };
    await sleep(20);
  }
}

/** `serve` as shipped: logging, metrics and the rate limiter all run. Only its ceiling is lifted. */
export const startOurs = (args = [], env = {}) =>
  startListener([BIN, 'serve', '--port', '0', ...args], {
    EVERNODE_MCP_RATE_LIMIT: '1000000000',
    ...env,
  });
