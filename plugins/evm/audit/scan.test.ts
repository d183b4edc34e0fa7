import { readFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { packagePath } from '../../../core/index.js';
import { connectEvm, reply, service } from '../test-support/evm.js';

const KEY = 'chaingpt-key';
const source =
  'contract Door { address owner; function open() external view { require(tx.origin == owner); } }';

test('with no key, the built-in rules make a report, and it is saved in the data folder', async () => {
  const evm = await connectEvm();
  const scan = await evm.call('scanVulnerabilitiesApi', { source, contractName: '../../Door' });
  expect(scan).toMatchObject({
    engine: 'built-in',
    findings: [{ rule: 'tx-origin', severity: 'high' }],
  });
  expect(path.dirname(scan.path)).toBe(path.join(evm.dataDir, 'evm', 'reports'));
  expect(readFileSync(scan.path, 'utf8')).toBe(scan.report);
  expect(scan.report).toMatch(/Engine: built-in.*\n.*no proof[^]*\[high\] tx-origin, line 1/);
});

describe('Slither', () => {
  let evm;
  const scanOf = (text) => evm.call('scanVulnerabilitiesApi', { source: text });
  beforeAll(async () => {
    evm = await connectEvm({
      EVERNODE_MCP_SLITHER: packagePath('plugins/evm/audit/test-support/slither.js'),
    });
  });

  test('adds its findings by name, but for remarks and those in a library', async () => {
    const scan = await scanOf(`import "@openzeppelin/contracts/utils/Context.sol";\n${source}`);
    expect(scan.findings).toMatchObject([
      { rule: 'tx-origin' },
      {
        rule: 'slither/tx-origin',
        severity: 'medium',
        contract: 'Door',
        function: 'open',
        line: 3,
      },
    ]);
    expect(scan.summary).toMatch('Slither found 0 high, 1 medium, 0 low');
    expect(scan.report).toMatch(/Engine: .*Slither[^]*\[medium\] slither\/tx-origin/);
  });

  test.each([
    ['contract Plain {}', /Slither found nothing/, []],
    ['contract unsupported {}', /^(?!.*Slither)/, ['Slither did not run. No solc']],
    ['contract crash {}', /^(?!.*Slither)/, [expect.stringMatching('Slither did not run')]],
    [
      'import "./Other.sol"; contract A {}',
      /^(?!.*Slither)/,
      expect.arrayContaining([expect.stringMatching('not at hand')]),
    ],
  ])('is said to have passed %s only if it ran', async (text, summary, notes) => {
    expect(await scanOf(text)).toMatchObject({ summary: expect.stringMatching(summary), notes });
  });
});

describe('ChainGPT', () => {
  let answer, chainGpt, evm;
  const scanWith = (handle) => {
    answer = handle;
    return evm.call('scanVulnerabilitiesApi', { source });
  };
  beforeAll(async () => {
    chainGpt = await service((...exchange) => answer(...exchange));
    evm = await connectEvm({ CHAINGPT_API_KEY: KEY, EVERNODE_MCP_CHAINGPT_URL: chainGpt.url });
  });

  test.each([
    ['streamed text', (_, response) => response.write('Looks ') && response.end('risky.')],
    ['JSON', () => ({ status: true, data: { bot: 'Looks risky.' } })],
  ])('is read as %s', async (_, handle) => {
    const scan = await scanWith(handle);
    expect(scan.engine).toBe('chaingpt');
    expect(scan.report).toMatch(/Engine: ChainGPT[^]*Looks risky\./);
    const { url, headers, body } = chainGpt.requests.at(-1);
    expect([url.pathname, headers.authorization]).toEqual(['/chat/stream', `Bearer ${KEY}`]);
    expect(JSON.parse(body)).toEqual({
      model: 'smart_contract_auditor',
      question: expect.stringContaining(source),
      chatHistory: 'off',
    });
  });

  test.each([
    ['an empty reply', (_, response) => response.end()],
    ['HTTP 401: bad key [redacted]', reply(401, { message: `bad key ${KEY}` })],
    ['credit of CHAINGPT_API_KEY is spent', reply(402, {})],
    ['limiting requests', reply(429, {})],
    ['no model', () => ({ status: false, message: 'no model' })],
  ])('gives way to the built-in rules, and says "%s"', async (words, handle) => {
    const scan = await scanWith(handle);
    expect(scan).toMatchObject({ engine: 'built-in', notes: [expect.stringContaining(words)] });
    expect(readFileSync(scan.path, 'utf8')).not.toContain(KEY);
  });
});
