import assert from 'node:assert/strict';
import type { SelfTestContext } from '../../core/index.js';
import type { Sequence } from './commands/evdevkit.js';
import type { Preflight } from './tools/check-deployment.js';
import type { Explained } from './tools/explain-error.js';

export async function selfTest({ tools, check }: SelfTestContext): Promise<void> {
  await check('generate_deploy_commands sets the network', async () => {
    const { steps } = await tools.call<Sequence>('generate_deploy_commands', { mode: 'cluster' });
    assert.match(steps.join('\n'), /^export EV_NETWORK=testnet$[^]* evdevkit cluster-create 3 /m);
  });
  await check('check_deployment catches a wrong bin_path and an unbundled script', async () => {
    const files = {
      'dist/hp.cfg.override': '{"contract":{"bin_path":"node","bin_args":"index.js"}}',
      'dist/index.js': "require('hotpocket-nodejs-contract');",
    };
    const report = await tools.call<Preflight>('check_deployment', { files, determinism: false });
    assert.equal(report.findings.map(({ rule }) => rule).join(), 'bin-path,unbundled');
  });
  await check('explain_error puts the root cause first', async () => {
    const error_text = 'ended prematurely. Exit code 1\n2: Contract process execve() failed.';
    const { explanations } = await tools.call<Explained>('explain_error', { error_text });
    assert.equal(explanations?.[0]?.id, 'execve-failed');
  });
}
