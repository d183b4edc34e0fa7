import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { packagePath } from '../core/index.js';

const read = (file) => JSON.parse(readFileSync(packagePath(file), 'utf8'));

test('server.json names this package and version, as the MCP registry requires', () => {
  const [server, { name, version, mcpName }] = [read('server.json'), read('package.json')];
  expect(server).toMatchObject({
    name: mcpName,
    version,
    packages: [{ identifier: name, version }],
  });
  expect(server.description.length).toBeLessThanOrEqual(100);
});
