import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Workspace } from '../../../core/index.js';
import { unwrapCode } from './pasted-code.js';
import { openProject } from './project.js';
import { scan } from './scan.js';

const open = async (files) => openProject(await new Workspace().open({ files }));
const pinning = (range) => ({
  'index.js': '',
  'package.json': JSON.stringify({ dependencies: { 'hotpocket-nodejs-contract': range } }),
});
const INSTALLED = 'node_modules/hotpocket-nodejs-contract';

test.each([
  [pinning('0.5.10'), '0.5.10'],
  [pinning('^0.7.3'), '0.7.3'],
  [pinning('latest'), undefined],
  [
    {
      ...pinning('^0.7.3'),
      'package-lock.json': `{"packages":{"${INSTALLED}":{"version":"0.7.4"}}}`,
    },
    '0.7.4',
  ],
  [{ ...pinning('*'), [`${INSTALLED}/package.json`]: '{"version":"0.6.0"}' }, '0.6.0'],
])('the library of %j is at %s', async (files, version) => {
  expect((await open(files)).libraryVersion()).toBe(version);
});

test('every import is found, and no look-alike, whatever stands around it', () => {
  const imports = [
    (name) => `const a = require('${name}');`,
    (name) => `import a, { b } from "${name}"`,
    (name) => `import '${name}';`,
    (name) => `export * from\r\n'${name}';`,
    (name) => `await import(/* lazy */ \`${name}\`);`,
    (name) => `require.main.require('${name}');`,
    (name) => `import a = require('${name}');`,
  ];
  const noise = [
    "// require('./no')",
    '/* import "./no" */',
    'x = /["\'`]\\/*/;',
    'x = `require("./no")`;',
    "a.require('./no');",
    "import type { T } from './no';",
    "Array.from('./no');",
    'let broken = = ;',
  ];
  const line = fc.oneof(fc.constantFrom(...noise), fc.constantFrom(...imports));
  const property = fc.property(fc.array(line), (lines) => {
    const text = lines
      .map((each, at) => (typeof each === 'string' ? each : each(`./m${at}`)))
      .join('\n');
    const expected = lines.flatMap((each, at) => (typeof each === 'string' ? [] : `./m${at}`));
    expect(scan(text).imports.map(({ start, end }) => text.slice(start + 1, end - 1))).toEqual(
      expected,
    );
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});

test('no script, however odd, stops a project from being read', async () => {
  const word = fc.constantFrom(
    ...'ncc build esbuild tsc webpack cp copyfiles cd -o -p -u --outfile= --alias:a=b && " .. / * ** [ ( index.js dist node'.split(
      ' ',
    ),
  );
  const property = fc.asyncProperty(fc.array(word, { maxLength: 10 }), async (words) => {
    const project = await open({
      'index.js': '',
      'package.json': JSON.stringify({ scripts: { build: words.join(' ') } }),
    });
    expect([project.entry, project.assets().size <= 2]).toEqual(['index.js', true]);
  });
  await fc.assert(property, { seed: 5, numRuns: 300 });
});

const START = "new (require('hotpocket-nodejs-contract').Contract)().init(run);";
const built = (build, dependencies = {}) =>
  JSON.stringify({
    scripts: { build },
    dependencies: { 'hotpocket-nodejs-contract': '0.7.4', ...dependencies },
  });

test.each([
  ['clock', { 'index.js': `require('clock'); ${START}`, 'package.json': built(), 'clock.js': '' }],
  ['./gone', { 'index.js': "typeof __webpack_require__ === 'function'; require('./gone');" }],
  ['./gone', { 'index.js': "// Becomes __nccwpck_require__.\nrequire('./gone');" }],
  [
    './clock',
    {
      'index.ts': "import { now } from './clock';",
      'clock.d.ts': 'export declare function now(): number;',
    },
  ],
  [
    'clock',
    {
      'index.js': "require('clock');",
      'package.json': built(),
      'tsconfig.json': '{ "compilerOptions": { "baseUrl": "." } }',
    },
  ],
])('%s leads to no code, and is unread', async (specifier, files) => {
  expect((await open(files)).unread).toMatchObject([
    { text: expect.stringContaining(`imports "${specifier}"`) },
  ]);
});

test.each(['sh build.sh', 'rimraf dist && ./build.sh', 'bash ./build.sh --fast'])(
  'the entry is read from `%s`',
  async (build) => {
    const project = await open({
      'package.json': built(build),
      'build.sh':
        '#!/bin/sh\r\ncd "$(dirname "$0")"\r\n# ncc build src/index.js\r\nesbuild \\\r\n  src/main.js\r\n',
      'src/main.js': START,
      'src/index.js': START,
    });
    expect(project.entries).toEqual(['src/main.js']);
  },
);

test('in a workspace, a site is no contract, and a package that is not built is read from its source', async () => {
  const project = await open({
    'package.json': '{ "workspaces": ["*"] }',
    'a-site/package.json': '{ "scripts": { "build": "esbuild app.js" } }',
    'a-site/app.js': "import './style.css';",
    'shop/package.json': built('ncc build index.js', { rules: '^1.0.0' }),
    'shop/index.js': `require('rules'); ${START}`,
    'rules/package.json': '{ "name": "rules", "main": "lib/main.js" }',
    'rules/tsconfig.json': '{ "compilerOptions": { "outDir": "lib" } }',
    'rules/src/main.ts': '',
  });
  expect(project).toMatchObject({ root: 'shop', entry: 'shop/index.js', unread: [] });
  expect([...project.modules.keys()]).toEqual(['shop/index.js', 'rules/src/main.ts']);
});

test.each([
  ['is no text', { toString: 1 }, ''],
  ['has a million words', 'a '.repeat(1e6), ''],
  [
    'has constants that refer to themselves',
    'node build.js',
    `const a = [${'a,'.repeat(50)}]; build({ entry: a });`,
  ],
])('a build that %s does not stop a project from being read', async (_, build, script) => {
  const files = { 'package.json': built(build), 'build.js': script, 'index.js': START };
  expect((await open(files)).entry).toBe('index.js');
});

test('code comes out of any quotes as it went in', () => {
  const quotings = [
    (code) => `${JSON.stringify(code)};`,
    (code) => `${JSON.stringify(code)},`,
    (code) => `'${code.replace(/['\\]/g, '\\$&').replaceAll('\n', '\\n')}'`,
    (code) => `\`${code.replace(/[`$\\]/g, '\\$&')}\`;`,
    (code) => `\`\`\`js\n${code}\`\`\``,
  ];
  const line = fc.constantFrom("a('b');", 'c("d\\n");', 'e(`${f}`);', `// ${'g'.repeat(70_000)}`);
  const property = fc.property(fc.array(line), fc.constantFrom(...quotings), (lines, quote) => {
    const code = `run();\n${lines.join('\n')}\n`;
    expect(unwrapCode(quote(code))).toBe(code);
  });
  fc.assert(property, { seed: 7 });
});

test.each(['a', ' ', '`', '~'])('a fence and then 2 MB of %j is no block', (filler) => {
  const text = `\`\`\`${filler.repeat(2e6)}`;
  expect(unwrapCode(text)).toBe(text);
});
