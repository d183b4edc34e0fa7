import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll } from '@jest/globals';
import { packagePath } from '../core/index.js';

export const BIN = packagePath('dist', 'bin.js');

/** The environment without the developer's own settings for this product. */
export const cleanEnv = (env = {}) => ({
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^EVERNODE_MCP_/.test(name)),
  ),
  ...env,
});

/** Runs a program to its end. Gives { code, stdout, stderr }. */
export function run(command, args, { cwd, env, input = '' } = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(command, args, { cwd, env: cleanEnv(env) });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) {
      child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
    }
    child.on('error', reject).on('close', (code) => resolve({ code, ...output }));
    child.stdin.on('error', () => undefined).end(input);
  });
}

/** Runs the built `evernode-mcp`. */
export const runCli = (args, options) => run(process.execPath, [BIN, ...args], options);

const folders = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** A folder that holds `files` ({path: text or bytes}), removed when the test file ends. */
export function tempFolder(files = {}) {
  const folder = mkdtempSync(path.join(tmpdir(), 'evernode-test-'));
  folders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
  return folder;
}
