import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { packagePath } from '../../../core/index.js';
import { tempFolder } from '../../../test/cli.js';
import { findProgram } from '../../../test/needs.js';

export const BASH = findProgram('bash');

const UTILITIES = 'awk cat cksum cut grep head mkdir mv rm sort tail touch tr wc'.split(' ');
const FAKE_EVDEVKIT = packagePath('plugins', 'deploy', 'test-support', 'evdevkit.cjs');
const STAND_INS = {
  npm: ':',
  sleep: ':',
  date: 'echo $((1800000000 + ${HOURS_LATER:-0} * 3600))',
  evdevkit: 'exec node "$FAKE_EVDEVKIT" "$@"',
};

export const USER_KEY = `ed${'5a'.repeat(64)}`;
export const SETTINGS = { contract: { consensus: { threshold: 66 } } };
export const PROJECT = { 'dist/hp.cfg.override': JSON.stringify(SETTINGS), 'dist/index.js': '' };

/** A step that kills the steps' shell, with all that it has started. */
export const KILL_STEPS = 'kill -9 -- "-$STEPS_PID"';

/**
 * A folder in which to run steps, with a PATH that holds only text utilities and stand-ins, so
 * that no step can reach npm, Docker or a ledger. `programs` gives further stand-ins as shell text.
 */
export function workplace({ files = PROJECT, programs = {} } = {}) {
  const [cwd, bin, TMPDIR] = [tempFolder(files), tempFolder(), tempFolder()];
  for (const name of UTILITIES) symlinkSync(findProgram(name), path.join(bin, name));
  symlinkSync(process.execPath, path.join(bin, 'node'));
  for (const [name, script] of Object.entries({ ...STAND_INS, ...programs })) {
    writeFileSync(path.join(bin, name), `#!${BASH}\n${script}\n`, { mode: 0o755 });
  }
  const CALLS = path.join(bin, 'calls');
  const secrets = { EV_TENANT_SECRET: 'tenant-secret', EV_USER_PRIVATE_KEY: USER_KEY };
  const lines = () => (existsSync(CALLS) ? readFileSync(CALLS, 'utf8').trimEnd().split('\n') : []);
  const events = (key) =>
    lines()
      .map(JSON.parse)
      .filter((event) => key in event);
  const payments = () => events('payment').map(({ payment }) => payment);
  const read = (file) => readFileSync(path.join(cwd, file), 'utf8');

  return {
    cwd,
    lines,
    events,
    payments,
    read,
    write: (file, content) => writeFileSync(path.join(cwd, file), content),

    /** The moments that the hosts have added, by host. */
    moments: () =>
      payments().reduce(
        (sums, { host, moments }) => ({ ...sums, [host]: (sums[host] ?? 0) + moments }),
        {},
      ),

    /** The text of every file that is left on the machine. */
    disk: () =>
      [cwd, TMPDIR]
        .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
        .filter((entry) => entry.isFile())
        .map((entry) => readFileSync(path.join(entry.parentPath, entry.name), 'utf8'))
        .join('\n'),

    async run(steps, env = {}, flags = ['-e']) {
      const script = ['export STEPS_PID=$$', ...steps].join('\n');
      // Detached, so that the steps are a process group of their own, which a test may kill.
      const child = spawn(BASH, ['--norc', ...flags, '-c', script], {
        cwd,
        detached: true,
        stdio: ['ignore', 'pipe', 'pipe'],
        env: { PATH: bin, TMPDIR, CALLS, FAKE_EVDEVKIT, ...secrets, ...env },
      });
      const ended = [text(child.stdout), text(child.stderr), once(child, 'close')];
      const [stdout, stderr, [code, signal]] = await Promise.all(ended);
      return { code: code ?? signal, stdout, stderr };
    },
  };
}
