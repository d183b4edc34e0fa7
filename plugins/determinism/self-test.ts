import assert from 'node:assert/strict';
import type { SelfTestContext } from '../../core/index.js';
import type { CheckOutput } from './schemas.js';

const contractThat = (statement: string): string =>
  `new (require('hotpocket-nodejs-contract').Contract)().init(async (ctx) => {
    const now = () => Date.now();
    for (const user of ctx.users.list()) ${statement};
  });`;

export async function selfTest({ tools, check }: SelfTestContext): Promise<void> {
  async function highRules(tool: string, statement: string): Promise<string[]> {
    const { findings } = await tools.call<CheckOutput>(tool, { source: contractThat(statement) });
    return findings.filter(({ severity }) => severity === 'high').map(({ rule }) => rule);
  }

  await check('check_determinism follows the clock through a helper to a reply', async () => {
    const rules = await highRules('check_determinism', 'await user.send({ at: now() })');
    assert.deepEqual(rules, ['wall-clock-time']);
  });
  await check('check_determinism lets a logged clock pass', async () => {
    assert.deepEqual(await highRules('check_determinism', 'console.log(now())'), []);
  });
  await check('check_contract_api knows that ctx.npl does not exist', async () => {
    const rules = await highRules('check_contract_api', 'await ctx.npl.send(user.publicKey)');
    assert.deepEqual(rules, ['unknown-ctx-member']);
  });
}
