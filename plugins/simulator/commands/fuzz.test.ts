import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { runCli, tempFolder } from '../../../test/cli.js';
import { SHIPS_ONCE, shop } from '../test-support/shop.js';

test('saves a find and its coverage, and never overwrites the find', async () => {
  const cwd = tempFolder({ 'index.js': shop(), 'invariants.js': SHIPS_ONCE });
  const read = (name) => readFileSync(path.join(cwd, name), 'utf8');
  const args = ['fuzz', '.', '--runs', '2000', '--nodes', '2', '--save', 'out/found.json'];
  const { code, stdout } = await runCli([...args, '--lcov', 'lcov.info'], { cwd });
  expect(stdout).toMatch(/"order".*"pay".*"ship".*"ship".*violated: The invariant shipsOnce/s);
  expect(code).toBe(1);
  expect(read('lcov.info')).toMatch(
    /^SF:index.js\n(?:DA:\d+,\d+\n)+LF:20\nLH:20\nend_of_record\n$/,
  );

  const saved = read('out/found.json');
  expect(JSON.parse(saved)).toMatchObject({ nodes: 2, rounds: expect.any(Array) });
  const again = await runCli(args, { cwd });
  expect([again.code, again.stderr]).toEqual([2, expect.stringContaining('never overwritten')]);
  expect(read('out/found.json')).toBe(saved);
});
