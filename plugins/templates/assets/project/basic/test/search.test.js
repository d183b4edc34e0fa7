// A short, seeded search for inputs that fork the cluster or break invariants.js.
const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');

const root = path.join(__dirname, '..');

/** The kernel's command: in this project's packages, or else installed for the whole machine. */
function findKernel() {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const packages = [root, ...folders].map((folder) =>
    path.join(folder, 'node_modules', 'evernode-mcp-kernel', 'dist', 'bin.js'),
  );
  const links = folders.map((folder) => path.join(folder, 'evernode-mcp'));
  // Another product has a command of the same name.
  const isKernel = (file) => fs.existsSync(path.join(fs.realpathSync(file), '..', 'runtime'));
  return [...packages, ...links].find((file) => fs.existsSync(file) && isKernel(file));
}

const kernel = findKernel();
const skip = !kernel && 'evernode-mcp-kernel is not installed';

test('a search finds no fork and no broken invariant', { skip }, () => {
  const args = [kernel, 'fuzz', root, '--runs', '300', '--seconds', '30', '--seed', '1'];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  assert.equal(status, 0, stdout + stderr);
});
