import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { run, runCli, tempFolder } from '../../test/cli.js';
import { describeNeeding } from '../../test/needs.js';

const QUICKLY = ['--prefer-offline', '--fetch-retries=0', '--fetch-timeout=20000'];

const registry = await run('npm', ['view', 'hotpocket-js-client', 'version', ...QUICKLY]).catch(
  () => undefined,
);

describeNeeding('an npm registry', registry?.code === 0)('a new project, on its own', () => {
  test('installs, tests, bundles and runs', async () => {
    const cwd = path.join(tempFolder(), 'my app');
    expect(await runCli(['new', 'blank', cwd])).toMatchObject({ code: 0 });
    const install = ['install', '--ignore-scripts', '--no-audit', '--prefer-offline'];
    for (const args of [install, ['test'], ['run', 'build']]) {
      expect(await run('npm', args, { cwd })).toMatchObject({ code: 0 });
    }

    const { stdout } = await run(process.execPath, ['client/client.js', 'key'], { cwd });
    expect(stdout).toMatch(/^ed[0-9a-f]{64}\n$/);

    const dist = path.join(cwd, 'dist');
    const override = JSON.parse(readFileSync(path.join(dist, 'hp.cfg.override'), 'utf8'));
    expect(override.contract).toMatchObject({ bin_path: '/usr/bin/node', bin_args: 'index.js' });
    const scenario = path.join(cwd, 'scenario.json');
    expect(await runCli(['simulate', dist, '--scenario', scenario])).toMatchObject({ code: 0 });
  }, 600_000);
});
