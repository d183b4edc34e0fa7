import { chmodSync, existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { packagePath } from '../../../core/index.js';
import { run, tempFolder } from '../../../test/cli.js';
import { findProgram } from '../../../test/needs.js';

export const BASH = findProgram('bash');

const UTILITIES = ['awk', 'sed', 'head', 'grep', 'tr', 'sort', 'wc', 'mv', 'mkdir'];
const FAKE_EVDEVKIT = packagePath('plugins', 'deploy', 'test-support', 'evdevkit.js');
const IDLE = ':';

export const USER_KEY = `ed${'5a'.repeat(64)}`;

/**
 * Runs steps under `bash -e`, with a PATH that holds only text utilities and stand-ins, so that
 * no step can reach npm, Docker or a ledger. `programs` gives further stand-ins as shell text.
 */
export async function runSteps(steps, { files = {}, env = {}, programs = {} } = {}) {
  const [cwd, bin] = [tempFolder(files), tempFolder()];
  for (const name of UTILITIES) symlinkSync(findProgram(name), path.join(bin, name));
  symlinkSync(process.execPath, path.join(bin, 'node'));
  const evdevkit = 'exec node "$FAKE_EVDEVKIT" "$@"';
  for (const [name, text] of Object.entries({ npm: IDLE, sleep: IDLE, evdevkit, ...programs })) {
    writeFileSync(path.join(bin, name), `#!${BASH}\n${text}\n`);
    chmodSync(path.join(bin, name), 0o755);
  }
  const CALLS = path.join(bin, 'calls');
  const secrets = { EV_TENANT_SECRET: 'tenant-secret', EV_USER_PRIVATE_KEY: USER_KEY };
  const result = await run(BASH, ['--norc', '-e', '-c', steps.join('\n')], {
    cwd,
    env: { PATH: bin, BASH_ENV: '', CALLS, FAKE_EVDEVKIT, ...secrets, ...env },
  });
  const lines = existsSync(CALLS) ? readFileSync(CALLS, 'utf8').trimEnd().split('\n') : [];
  return { ...result, cwd, lines, read: (file) => readFileSync(path.join(cwd, file), 'utf8') };
}
