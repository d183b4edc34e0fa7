import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { BIN, interleave, residentMb, timeMs } from '../measure.js';

const COMMAND = '{"cmd":"whoami"}';
const LEDGERS_FOR_AN_INPUT = 10;

const runNode = (cwd, ...args) => promisify(execFile)(process.execPath, args, { cwd });

/** Runs `use` on the `dev` command. `told(pattern)` waits for its next line that matches. */
async function withDev(cwd, use) {
  const child = spawn(process.execPath, [BIN, 'dev', '.', '--port', '0'], { cwd });
  const closed = once(child, 'close');
  const lines = createInterface(child.stderr)[Symbol.asyncIterator]();
  async function told(pattern) {
    for (;;) {
      const { value, done } = await lines.next();
      if (done || /^Paused:/.test(value)) throw new Error(`dev stopped: ${value}`);
      if (pattern.test(value)) return pattern.exec(value);
    }
  }
  try {
    return await use(child, told);
  } finally {
    child.kill('SIGINT');
    await lines.return();
    child.stderr.resume();
    await closed;
  }
}

function firstReplyMs(cwd) {
  const start = performance.now();
  return withDev(cwd, async (_, told) => {
    const [url] = await told(/wss:\S+/);
    await runNode(cwd, 'client/client.js', 'send', COMMAND, '--url', url);
    return performance.now() - start;
  });
}

const memoryMb = (cwd) =>
  withDev(cwd, async ({ stdin, pid }, told) => {
    stdin.write('pause\n');
    let ledger = 0;
    const after = async (count) => {
      while (ledger < count) {
        stdin.write(`send alice ${COMMAND}\nstep ${LEDGERS_FOR_AN_INPUT - 1}\n`);
        await told(/^Ledger \d+: agreed/);
        [, ledger] = await told(/^Ledger (\d+): agreed/);
      }
      return residentMb(pid);
    };
    return { baseline: await after(1000), value: await after(10_000) };
  });

export default async function* () {
  const folder = mkdtempSync(path.join(tmpdir(), 'evernode-bench-'));
  const project = path.join(folder, 'project');
  try {
    await runNode(folder, BIN, 'new', 'blank', project);
    const rounds = [{ inputs: [{ user: 'alice', data: COMMAND }] }];
    writeFileSync(path.join(project, 'scenario.json'), JSON.stringify({ rounds }));
    // One round is too little for the verdict `agreed`, and any other exits with 1.
    const simulate = () =>
      runNode(project, BIN, 'simulate', '.').catch((error) => {
        if (error.code !== 1) throw error;
      });
    const [value, baseline] = await interleave(
      5,
      () => firstReplyMs(project),
      () => timeMs(simulate),
    );
    yield {
      name: 'dev: from the command to the first reply, against simulate of one round',
      unit: 'ms',
      ...{ value, baseline, atMost: 3 },
    };
    yield {
      name: 'dev: memory after 10,000 ledgers, against 1,000',
      unit: 'MB',
      ...(await memoryMb(project)),
      atMost: 1.2,
    };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
