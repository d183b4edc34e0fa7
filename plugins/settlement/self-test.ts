import assert from 'node:assert/strict';
import type { SelfTestContext } from '../../core/index.js';
import { settlementOutput, type SettlementOutput } from './schema.js';

const PAYEE = 'rHb9CJAWyB4rj91VRWn96DkukG4bwdtyTh';

export async function selfTest({ tools, check }: SelfTestContext): Promise<void> {
  const generate = async (dest: string): Promise<SettlementOutput> =>
    settlementOutput.parse(
      await tools.call('generate_settlement', {
        template: 'escrow',
        limit_drops: 50_000_000,
        dest,
      }),
    );

  await check('generate_settlement encodes LIM and DST', async () => {
    const { install } = await generate(PAYEE);
    assert.match(install, / 4C494D=0000000002FAF080 /);
    assert.match(install, / 445354=B5F762798A53D543A014CAF8B297CFF8F2F937E8 /);
  });
  await check('generate_settlement hands over the cluster code', async () => {
    const { files } = await generate(PAYEE);
    assert.ok(files['xahau/config.json'] && files['src/hooks.js'], 'a file is missing');
  });
  await check('generate_settlement refuses a mistyped address', () =>
    assert.rejects(generate(`${PAYEE.slice(0, -1)}i`), /checksum/),
  );
  await check('check_hook_compat gives the workflow', async () => {
    const result = await tools.call('check_hook_compat', { involves_hook: true });
    assert.match(JSON.stringify(result), /xahc prove/);
  });
}
