import { homedir } from 'node:os';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { tempFolder } from '../../test/cli.js';
import { loadConfig } from './load-config.js';

const file = (content) =>
  path.join(tempFolder({ 'c.json': content.length ? content : JSON.stringify(content) }), 'c.json');

test('no setting is required', () => {
  expect(loadConfig({})).toMatchObject({ host: '127.0.0.1', port: 8787, plugins: [] });
});

test('flags beat the environment, which beats the files, of which the last wins', () => {
  const config = loadConfig({
    files: [
      file({ port: 1, rateLimit: 1, host: 'first', limits: { workers: 7, workerQueue: 1 } }),
      file({ host: 'second' }),
    ],
    env: { EVERNODE_MCP_PORT: '2', EVERNODE_MCP_RATE_LIMIT: '0', EVERNODE_MCP_WORKER_QUEUE: '2' },
    overrides: { port: '3', host: undefined },
  });
  expect(config).toMatchObject({
    port: 3,
    rateLimit: 0,
    host: 'second',
    limits: { workers: 7, workerQueue: 2 },
  });
});

test('plugin choices add up, paths are relative to their file, and no variable loads one', () => {
  const config = file({ plugins: ['./mine.js', 'evm'], dataDir: 'data' });
  const { plugins, dataDir } = loadConfig({
    files: [config],
    env: { EVERNODE_MCP_PLUGINS: 'simulator' },
    overrides: { plugins: ['other'] },
  });
  expect(plugins).toEqual([path.join(config, '../mine.js'), 'evm', 'other']);
  expect(dataDir).toBe(path.join(config, '../data'));
});

test('~ is the home folder, in a file as in a variable', () => {
  const home = { dataDir: path.join(homedir(), 'd'), plugins: [`${homedir()}/p.js`] };
  expect(loadConfig({ files: [file({ dataDir: '~/d', plugins: ['~/p.js'] })] })).toMatchObject(
    home,
  );
  const sources = { env: { EVERNODE_MCP_DATA_DIR: '~/d' }, overrides: { plugins: ['~/p.js'] } };
  expect(loadConfig(sources)).toMatchObject(home);
});

test('takes settings as people write them', () => {
  const config = loadConfig({
    files: [file(Buffer.from('\uFEFF{\r\n"port": "9000"\r\n}\r\n', 'utf16le'))],
    env: {
      EVERNODE_MCP_LOG_LEVEL: 'DEBUG',
      EVERNODE_MCP_CACHE_URL: '',
      EVERNODE_MCP_ALLOWED_ORIGINS: 'https://a.example, http://b.example:3000',
    },
  });
  expect(config).toMatchObject({ port: 9000, logLevel: 'debug' });
  expect(config.allowedOrigins).toEqual(['https://a.example', 'http://b.example:3000']);
});

test.each([
  [
    () => ({ env: { EVERNODE_MCP_RATE_LIMIT: 'lots' } }),
    /In EVERNODE_MCP_RATE_LIMIT: .*expected number/,
  ],
  [() => ({ env: { EVERNODE_MCP_WORKERS: '0' } }), /In EVERNODE_MCP_WORKERS: .*>=1/],
  [() => ({ env: { EVERNODE_MCP_CACHE_URL: 'http://:hunter2@x' } }), /redis:\/\//],
  [() => ({ env: { EVERNODE_MCP_ALLOWED_ORIGINS: '*' } }), /no path or wildcard/],
  [() => ({ env: { EVERNODE_MCP_ALLOWED_HOSTS: 'https://a.example' } }), /no scheme or wildcard/],
  [() => ({ files: [file({ prot: 1 })] }), /c\.json: Unrecognized key: "prot"/],
  [() => ({ files: [file({ version: 2 })] }), /c\.json: version: expected 1/],
  [() => ({ files: [file('{\n "token": "hunter2",\n}')] }), /not valid JSON.*line 3, column 1/],
  [() => ({ files: [file('{"token": hunter2}')] }), /not valid JSON/],
  [() => ({ files: ['missing.json'] }), /missing\.json does not exist/],
])('a wrong setting is named, and its value is not (%#)', (sources, words) => {
  expect(() => loadConfig(sources())).toThrow(words);
  expect(() => loadConfig(sources())).not.toThrow(/hunter2/);
});
