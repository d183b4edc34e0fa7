import { readFileSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import path from 'node:path';
import { Script } from 'node:vm';
import { afterAll, describe, expect, test } from '@jest/globals';
import { run, tempFolder } from '../../test/cli.js';
import { connect } from '../../test/mcp.js';
import { requireIn, writeInstalled } from './test-support/projects.js';

const NCC = createRequire(import.meta.url).resolve('@vercel/ncc/dist/ncc/cli.js');
const HOSTILE_NAME = '"\'`${x}*/\n</script>\\$& {{admin}}; rm -rf ../..\u2028\0';

const mcp = await connect({ plugins: ['simulator'] });
afterAll(() => mcp.close());

const { templates } = await mcp.call('list_templates');
const generate = (template, args) => mcp.call('generate_contract', { template, ...args });

describe.each(templates)('%s', (template) => {
  test.each(['check_determinism', 'check_contract_api'])('%s finds nothing', async (checker) => {
    const { files, entry } = await generate(template);
    const { findings, checkedFiles, notes } = await mcp.call(checker, { files, entry });
    expect(findings.filter(({ severity }) => severity !== 'low')).toEqual([]);
    expect(checkedFiles).toEqual(
      expect.arrayContaining(['src/contract.js', 'src/runtime/round.js']),
    );
    expect(notes.join()).not.toContain('merged');
  });

  test('a clock planted in a command is caught', async () => {
    const { files, entry } = await generate(template);
    const planted = files['src/contract.js'].replace(
      /^ {6}run\(.*\) \{$/m,
      '$& return { at: Date.now() };',
    );
    const input = { files: { ...files, 'src/contract.js': planted }, entry };
    const { findings } = await mcp.call('check_determinism', input);
    expect(findings.filter(({ severity }) => severity !== 'low')).toMatchObject([
      { rule: 'wall-clock-time', severity: 'high', file: 'src/contract.js' },
    ]);
  });

  test('suppresses no finding', async () => {
    const { files } = await generate(template);
    const suppressing = Object.keys(files).filter((file) => /evernode-disable/.test(files[file]));
    expect(suppressing).toEqual([]);
  });

  test('its bundle alone passes the scenario on 3 and on 5 nodes', async () => {
    const { files } = await generate(template);
    const cwd = writeInstalled(files);
    const [, ...args] = JSON.parse(files['package.json']).scripts.build.split(' ');
    const build = await run(process.execPath, [NCC, ...args, '--no-cache'], { cwd });
    expect(build).toMatchObject({ code: 0 });

    const bundle = { 'index.js': readFileSync(path.join(cwd, 'dist', 'index.js'), 'utf8') };
    const { rounds, stateFiles, services } = JSON.parse(files['scenario.json']);
    expect(rounds.filter((round) => round.inputs && !round.expect)).toEqual([]);
    for (const nodes of [3, 5]) {
      const report = await mcp.call('simulate_cluster', {
        files: bundle,
        nodes,
        rounds,
        stateFiles,
        services,
      });
      expect(report).toMatchObject({ verdict: 'agreed', problems: [], nodes });
      expect(report.rounds).toHaveLength(rounds.length);
    }
  }, 300_000);

  test('its files run on the simulator as they are, and answer every input once', async () => {
    const { files, entry } = await generate(template);
    const sent = [{ cmd: 'whoami', requestId: 'r' }, 'null', '{"cmd":', { cmd: '__proto__' }];
    const inputs = sent.map((data) => ({ user: 'ann', data }));
    const report = await mcp.call('simulate_cluster', {
      files,
      entry,
      nodes: 2,
      rounds: [{ inputs }],
    });
    expect(report.verdict).toBe('agreed');
    // A reply that was encoded twice would arrive as a string.
    expect(report.rounds[0].outputs.map(({ data }) => data)).toMatchObject([
      { ok: true, requestId: 'r', publicKey: report.users.ann, isAdmin: false },
      ...Array(3).fill({ ok: template === 'blank' }),
    ]);
  });

  test('its own tests pass, with nothing installed', async () => {
    const { files } = await generate(template);
    const [, ...args] = JSON.parse(files['package.json']).scripts.test.split(' ');
    const cwd = template === 'sqlite' ? writeInstalled(files) : tempFolder(files);
    const { code, stdout } = await run(process.execPath, args, {
      cwd,
      env: { PATH: '' },
    });
    expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringMatching(/pass [1-9]/) });
  });

  test('its package.json names every package that it loads', async () => {
    const { files } = await generate(template);
    const loaded = Object.entries(files)
      // Only settlement loads these, and it brings their packages.
      .filter(([file]) => !file.startsWith('src/runtime/xahau/'))
      .flatMap(([, text]) =>
        [...text.matchAll(/require\(['"]([^.'"][^'"/]*)['"/]/g)].map(([, name]) => name),
      )
      .filter((name) => !name.startsWith('node:') && !isBuiltin(name));
    const { dependencies } = JSON.parse(files['package.json']);
    const isInstalled = (name) => !dependencies[name].startsWith('file:');
    expect([...new Set(loaded)].sort()).toEqual(Object.keys(dependencies).filter(isInstalled));
  });

  test('its README names every command', async () => {
    const { files } = await generate(template);
    const commands = Object.keys(requireIn(files)('./src/contract').commands);
    const isNamed = (command) => new RegExp(`\`${command}[(\`]`).test(files['README.md']);
    expect(commands.filter((command) => !isNamed(command))).toEqual([]);
  });

  test('a hostile name changes nothing but the name', async () => {
    const { files, name } = await generate(template, { name: HOSTILE_NAME });
    const plain = await generate(template, { name: 'placeholder-name' });
    expect(name).toBe('x-script-admin-rm-rf');
    for (const [file, text] of Object.entries(files)) {
      if (file === 'runtime.lock.json') continue;
      expect(text).toBe(plain.files[file].replaceAll('placeholder-name', name));
      expect(text).not.toMatch(/\{\{(name|admin)\}\}/);
      if (/(?<!^invariants)\.js$/.test(file)) expect(() => new Script(text)).not.toThrow();
      if (/\.(json|override)$/.test(file)) expect(() => JSON.parse(text)).not.toThrow();
    }
  });
});
