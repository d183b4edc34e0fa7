// The packed product, unpacked outside the checkout with only its required dependencies beside it.
import { mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { packagePath } from '../core/index.js';
import { run, tempFolder } from './cli.js';

const folder = tempFolder();
const installed = path.join(folder, 'node_modules/evernode-mcp-kernel');
const manifest = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
const cli = (args, input) =>
  run(process.execPath, [path.join(installed, manifest.bin['evernode-mcp']), ...args], {
    cwd: folder,
    input,
  });

beforeAll(async () => {
  const packed = await run(
    'npm',
    ['pack', '--ignore-scripts', '--silent', '--pack-destination', folder],
    { cwd: packagePath() },
  );
  mkdirSync(installed, { recursive: true });
  const tarball = path.join(folder, packed.stdout.trim().split('\n').at(-1));
  await run('tar', ['xzf', tarball, '-C', installed, '--strip-components', '1']);
  for (const name of Object.keys(manifest.dependencies)) {
    const link = path.join(folder, 'node_modules', name);
    mkdirSync(path.dirname(link), { recursive: true });
    symlinkSync(realpathSync(packagePath('node_modules', name)), link, 'junction');
  }
});

test('every asset is packed', () => {
  const assets = (root) =>
    readdirSync(path.join(root, 'plugins'), { recursive: true }).filter((file) =>
      file.split(path.sep).includes('assets'),
    );
  expect(assets(installed).sort()).toEqual(assets(packagePath()).sort());
});

test('new, check and simulate work', async () => {
  for (const args of [
    ['new', 'escrow', 'app'],
    ['check', 'app'],
    ['simulate', 'app'],
    ['--smoke'],
  ]) {
    expect({ args, ...(await cli(args)) }).toMatchObject({ args, code: 0 });
  }
});

test('the stdio server lists its tools, and can read every resource', async () => {
  const ask = async (...requests) => {
    const input = requests
      .map((each, id) => JSON.stringify({ jsonrpc: '2.0', id, ...each }))
      .join('\n');
    return (await cli([], input)).stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  };
  const [tools, resources] = await ask({ method: 'tools/list' }, { method: 'resources/list' });
  expect(tools.result.tools.map(({ name }) => name)).toContain('check_determinism');
  const reads = resources.result.resources.map(({ uri }) => ({
    method: 'resources/read',
    params: { uri },
  }));
  expect(reads.length).toBeGreaterThan(10);
  expect((await ask(...reads)).filter(({ error }) => error)).toEqual([]);
});

test('every public export loads', async () => {
  const names = Object.keys(manifest.exports).filter((name) => !name.endsWith('.json'));
  const script = names.map((name) => `import '${manifest.name}${name.slice(1)}';`).join('');
  expect(
    await run(process.execPath, ['--input-type=module', '-e', script], { cwd: folder }),
  ).toMatchObject({ code: 0, stderr: '' });
});
