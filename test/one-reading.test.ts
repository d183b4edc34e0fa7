// The checker, the simulator and the preflight read a project alike, and approve only what they read.
import { mkdirSync, symlinkSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, describe, expect, test } from '@jest/globals';
import { buildSync } from 'esbuild';
import { packagePath } from '../core/index.js';
import { runCli, tempFolder } from './cli.js';
import { BROKEN, LAYOUTS, manifest, requiring, starter } from './layouts.js';
import { connect } from './mcp.js';

const mcp = await connect({ plugins: ['simulator'], allowedDirs: ['*'] });
afterAll(() => mcp.close());

const rounds = [{ inputs: [{ user: 'alice', data: 'now' }] }];
const OVERRIDE = '{ "contract": { "bin_path": "/usr/bin/node", "bin_args": "index.js" } }';
const stamp = (value) => `exports.stamp = (ctx) => ${value};`;

const check = (source) => mcp.call('check_determinism', source);
const preflight = (source) => mcp.call('check_deployment', source);
const simulate = (source) => mcp.call('simulate_cluster', { ...source, rounds, nodes: 2 });
const bothWays = (files) => [{ dir: tempFolder(files) }, { files }];
const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);

describe.each(Object.entries(LAYOUTS))('%s', (_, { entry, clock, files: rest }) => {
  const files = { ...rest, [clock]: stamp('Date.now()') };
  const found = expect.objectContaining({ rule: 'wall-clock-time', file: clock });

  test('the checker and the preflight name the entry and find the clock', async () => {
    for (const source of bothWays(files)) {
      for (const result of [await check(source), await preflight(source)]) {
        expect(result).toMatchObject({ entry, findings: expect.arrayContaining([found]) });
        expect(result.unread).toBeUndefined();
      }
    }
  });

  test('the simulator runs that entry, and reaches the same module', async () => {
    const dir = tempFolder({ ...files, [clock]: stamp(`'${clock}'`) });
    const report = await mcp.call('simulate_cluster', { dir, rounds, nodes: 1 });
    expect(report).toMatchObject({ entry, rounds: [{ outputs: [{ data: { value: clock } }] }] });
  });
});

test('a linked workspace package is followed from inside the contract, and blamed by its path', async () => {
  const { files, clock } = LAYOUTS['a workspace package'];
  const root = tempFolder({ ...files, [clock]: stamp('Date.now()') });
  mkdirSync(path.join(root, 'node_modules/@shop'), { recursive: true });
  symlinkSync(
    path.join(root, 'packages/time'),
    path.join(root, 'node_modules/@shop/time'),
    'junction',
  );
  const source = { dir: path.join(root, 'packages/app') };
  const file = '../time/src/wall.js';
  expect((await check(source)).findings).toMatchObject([{ file }]);
  expect((await simulate(source)).divergence.causes).toMatchObject([{ file, source: 'clock' }]);
});

test.each(['module.require', 'require.main.require', 'process.mainModule.require'])(
  '%s is followed',
  async (load) => {
    const files = {
      'index.js': starter(`const { stamp } = ${load}('./clock');`),
      'clock.js': stamp('Date.now()'),
    };
    expect(rulesOf(await check({ files }))).toContain('wall-clock-time');
  },
);

describe('an import that leads nowhere', () => {
  test.each(Object.entries(BROKEN))(
    '%s is listed, and nothing says clean',
    async (specifier, files) => {
      const unread = [expect.stringContaining(`imports "${specifier}"`)];
      for (const source of bothWays(files)) {
        expect(await check(source)).toMatchObject({
          unread,
          summary: expect.stringMatching(/^(?!No ).*incomplete/),
        });
        expect(await preflight(source)).toMatchObject({ unread, ready: false });
      }
      expect(await mcp.call('simulate_cluster', { files, rounds, nodes: 1 })).toMatchObject({
        unread,
        verdict: 'failed',
      });
    },
  );

  test.each(['check', 'simulate'])('%s exits 2 and names it', async (command) => {
    const scenario = JSON.stringify({ nodes: 1, rounds });
    const dir = tempFolder({ ...BROKEN['./never-loaded'], 'scenario.json': scenario });
    expect(await runCli([command, dir])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('src/clock.js:2 imports "./never-loaded"'),
    });
  });

  test('is not seen in a comment, a string, a type or a package that is not installed', async () => {
    const head = `// require('./a')\nconst b = "import c from './c'"; require('uuid/v4'); const stamp = () => 1;`;
    const files = {
      'index.ts': `import { Shape } from './shape';${starter(head)}`,
      'shape.d.ts': '',
    };
    expect((await check({ files })).unread).toBeUndefined();
  });

  test('a left-over file does not stand in for a built entry that starts nothing', async () => {
    const files = { ...LAYOUTS.esbuild.files, 'src/main.js': '' };
    expect(await mcp.call('check_contract_api', { files })).toMatchObject({
      entry: 'src/main.js',
      findings: expect.arrayContaining([expect.objectContaining({ rule: 'missing-init' })]),
    });
  });

  test('nor for one that a broken package.json may name', async () => {
    const files = { ...LAYOUTS.esbuild.files, 'package.json': '{\n"scripts" {}}' };
    expect((await check({ files })).unread).toContain(
      'package.json:2 is not valid JSON, so the build is not known.',
    );
  });

  test('a left-over file does not stand in for an entry that the build names', async () => {
    const { 'src/main.js': _main, ...files } = LAYOUTS.esbuild.files;
    expect([_main, (await check({ files })).unread]).toEqual([
      expect.any(String),
      [expect.stringContaining('src/main.js')],
    ]);
  });
});

test('where nothing tells two contracts apart, both are checked and neither is run', async () => {
  const files = {
    'a.js': starter('const stamp = () => 1;'),
    'b.js': starter('const stamp = Math.random;'),
  };
  expect(rulesOf(await preflight({ files }))).toContain('randomness');
  expect(await mcp.callForError('simulate_cluster', { files, rounds })).toMatch(
    /ENTRY_NOT_FOUND.*a\.js, b\.js/s,
  );
});

describe('what the entry does not reach', () => {
  const files = {
    'package.json': manifest(),
    'index.js': requiring('./clock'),
    'clock.js': stamp('ctx.timestamp'),
  };

  test('is ignored, whatever its size or its links', async () => {
    const dir = tempFolder({ ...files, 'dump.sql': '-- row\n'.repeat(350_000), 'film.mp4': '' });
    truncateSync(path.join(dir, 'film.mp4'), 2 ** 29);
    mkdirSync(path.join(dir, 'dist'));
    for (const folder of [dir, path.join(dir, 'dist')]) {
      symlinkSync('loop.js', path.join(folder, 'loop.js'));
      symlinkSync(folder, path.join(folder, 'again'), 'junction');
    }
    expect(await check({ dir })).toMatchObject({
      findings: [],
      checkedFiles: ['clock.js', 'index.js'],
    });
    expect((await preflight({ dir })).checked.determinism).toBe(true);
    expect((await simulate({ dir })).rounds).toMatchObject([{ status: 'agreed' }]);
    expect(await mcp.callForError('check_determinism', { dir: path.join(dir, 'loop.js') })).toMatch(
      /link that loops/,
    );
  });

  test('is not SQL that the code names', async () => {
    const named = {
      ...files,
      'clock.js': stamp("'dump.sql'"),
      'dump.sql': '-- row\n'.repeat(350_000),
    };
    expect((await check({ files: named })).unread).toEqual([expect.stringContaining('dump.sql')]);
  });
});

test.each([
  ['cp assets/rates.json dist/', 'rates.json'],
  ['cp assets/rates.json dist/fees.json', 'fees.json'],
  ['cp -r assets dist', 'assets/rates.json'],
  ['shx cp -R assets/* dist/data', 'data/rates.json'],
  ['copyfiles -u 1 "assets/**/*.json" dist', 'rates.json'],
])('a contract runs with the asset that `%s` copies', async (copy, deployed) => {
  const dir = tempFolder({
    'package.json': manifest(`ncc build src/index.js -o dist && ${copy}`),
    'src/index.js': starter(
      `const stamp = () => fs.readFileSync(__dirname + '/${deployed}', 'utf8') + fs.readFileSync('${deployed}');`,
    ),
    'assets/rates.json': '7',
  });
  const report = await mcp.call('simulate_cluster', { dir, rounds, nodes: 1 });
  expect(report.rounds[0].outputs).toMatchObject([{ data: { value: '77' } }]);
});

test('a contract runs with SQL that its bundler imports as text', async () => {
  const files = {
    'package.json': manifest('esbuild index.js --bundle --loader:.sql=text --outdir=dist'),
    'index.js': starter("import sql from './schema.sql'; const stamp = () => sql;"),
    'schema.sql': 'create table a (b);',
  };
  const report = await mcp.call('simulate_cluster', { files, rounds, nodes: 1 });
  expect(report.rounds[0].outputs).toMatchObject([{ data: { value: files['schema.sql'] } }]);
});

describe('source', () => {
  const code = starter('const stamp = () => Date.now();');
  const fenced = `\`\`\`js\n${code}\`\`\``;

  test.each([
    ['in a fence', fenced],
    ['in a fence with no language, CRLF and no end', `\`\`\`\n${code}`.replaceAll('\n', '\r\n')],
    [
      'in a fence of tildes, among prose',
      `Here's mine (v2):\n\n~~~ts title="a"\n${code}~~~\nRun:\n\`\`\`sh\nnpm i\n\`\`\``,
    ],
    ['as a JSON string', JSON.stringify(code)],
    ['quoted twice', JSON.stringify(JSON.stringify(code))],
    ['fenced and quoted', JSON.stringify(fenced)],
  ])('%s is judged as the bare code', async (_, source) => {
    const bare = await check({ source: code });
    expect(rulesOf(bare)).toEqual(['wall-clock-time']);
    expect(await check({ source })).toEqual(bare);
    expect(rulesOf(await check({ files: { 'index.js': source } }))).toEqual(['wall-clock-time']);
  });

  test('keeps a fence that is part of a comment', async () => {
    expect(rulesOf(await check({ source: `/*\n\`\`\`js\nrun();\n\`\`\`\n*/\n${code}` }))).toEqual([
      'wall-clock-time',
    ]);
  });

  test.each([
    ['', 'is empty'],
    ['\uFEFF \r\n', 'is empty'],
    ['```js\n```', 'is empty'],
    ['src/index.js', 'path'],
    ['"./contract.ts"', 'JSON'],
    ['C:\\Program Files (x86)\\app\\index.js', 'path'],
    ['https://example.com/contract', 'path'],
    ['my-contract', 'path'],
    ['["a();", "b();"]', 'JSON'],
    ['// Mine.\\nsave(Date.now());', 'line breaks'],
    [`${fenced}\n${fenced}`, '2 blocks'],
  ])('%j is refused', async (source, cause) => {
    for (const tool of ['check_determinism', 'check_contract_api']) {
      expect(await mcp.callForError(tool, { source })).toMatch(
        new RegExp(`^NO_SOURCE: .*${cause}`),
      );
    }
  });
});

describe('the preflight of a built project', () => {
  function built(value, outDir = 'dist') {
    const dir = tempFolder({
      'package.json': manifest(`esbuild src/main.js --bundle --outfile=${outDir}/index.js`),
      'src/main.js': requiring('./clock'),
      'src/clock.js': stamp(value),
      'dist/hp.cfg.override': OVERRIDE,
    });
    const options = { bundle: true, platform: 'node', nodePaths: [packagePath('node_modules')] };
    buildSync({
      ...options,
      absWorkingDir: dir,
      entryPoints: ['src/main.js'],
      outfile: `${outDir}/index.js`,
    });
    return dir;
  }
  const blocked = (rule) => ({
    ready: false,
    summary: expect.stringMatching(`Not ready: .*${rule}`),
  });

  test('is not ready after a change that only its time shows', async () => {
    const dir = built('ctx.lclSeqNo');
    utimesSync(path.join(dir, 'dist/index.js'), 1000, 1000);
    expect(await preflight({ dir })).toMatchObject(blocked('stale-bundle'));
  });

  test('is ready until the source changes', async () => {
    const dir = built('ctx.lclSeqNo');
    expect(await preflight({ dir })).toMatchObject({ ready: true, entry: 'src/main.js' });
    writeFileSync(path.join(dir, 'src/clock.js'), stamp('ctx.timestamp'));
    expect(await preflight({ dir })).toMatchObject(blocked('stale-bundle'));
  });

  test.each([
    ['left-pad', true],
    ['bufferutil', false],
  ])("ncc's stub for %s counts only if the contract's own code loads it", async (name, counts) => {
    const files = {
      'package.json': manifest('ncc build src/index.js -o dist'),
      'src/index.js': requiring('left-pad'),
      'dist/index.js': `function __nccwpck_require__() {} eval("require")("${name}");`,
    };
    expect(rulesOf(await preflight({ files })).includes('unbundled')).toBe(counts);
  });

  test.each([
    ['is missing', {}, false],
    ['is old', { 'dist/sql/schema.sql': '-- 1' }, false],
    ['is there', { 'dist/sql/schema.sql': '-- 2' }, true],
  ])('sees that an asset which the build copies %s', async (_, copy, isFresh) => {
    const code = starter("const stamp = () => fs.readFileSync('sql/schema.sql');");
    const files = {
      'package.json': manifest('ncc build src/index.js -o dist && cp -r sql README.md dist'),
      'src/index.js': code,
      'sql/schema.sql': '-- 2',
      'README.md': '',
      'dist/index.js': code,
      ...copy,
    };
    expect(rulesOf(await preflight({ files })).includes('stale-bundle')).toBe(!isFresh);
  });

  test.each(
    [
      ['locale-timezone', 'new Date(ctx.timestamp).getHours()', 'dist'],
      ['unanalysed-code', 'eval(String(ctx.timestamp))', 'dist'],
      ['built-elsewhere', 'ctx.timestamp', 'release'],
      ['bundle-not-checked', `'${'x'.repeat(9_000_000)}'`, 'dist'],
    ].map(([rule, value, outDir]) => [rule, { value, outDir }]),
  )('is not ready for %s', async (rule, { value, outDir }) => {
    expect(await preflight({ dir: built(value, outDir) })).toMatchObject(blocked(rule));
  });
});
