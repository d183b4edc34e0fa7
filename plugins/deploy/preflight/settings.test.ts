import { afterAll, expect, test } from '@jest/globals';
import { connect } from '../../../test/mcp.js';

const mcp = await connect();
afterAll(() => mcp.close());

const { files } = await mcp.call('generate_contract', { template: 'blank' });
const KEY = `ed${'ab'.repeat(32)}`;
const [CONFIG, OVERRIDE] = ['src/config.json', 'dist/config.override.json'];
const policy = (threshold) => ({ liveUpgrade: { keys: [KEY], threshold, delayLedgers: 5 } });

test.each([
  [{}, []],
  [{ [CONFIG]: policy('1') }, []],
  [{ [CONFIG]: policy(2) }, [[CONFIG, 'liveUpgrade.threshold']]],
  [{ [CONFIG]: { admin: KEY.slice(1) } }, [[CONFIG, 'admin']]],
  [{ [CONFIG]: { admin: 'me' }, [OVERRIDE]: { admin: KEY } }, []],
  [{ [OVERRIDE]: { userPorts: ['http://a'] } }, [[OVERRIDE, 'userPorts[0]']]],
  [{ [OVERRIDE]: [] }, [[OVERRIDE, 'JSON object']]],
])('settings of %j stop the contract for %j', async (changes, reasons) => {
  const written = Object.entries(changes).map(([file, value]) => [
    file,
    `\uFEFF${JSON.stringify(value)}`,
  ]);
  const args = { files: { ...files, ...Object.fromEntries(written) }, determinism: false };
  const { findings } = await mcp.call('check_deployment', args);
  expect(findings.filter(({ rule }) => rule === 'bad-config')).toMatchObject(
    reasons.map(([file, cause]) => ({
      file,
      severity: 'high',
      why: expect.stringContaining(cause),
    })),
  );
});
