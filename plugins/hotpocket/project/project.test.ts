import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Workspace } from '../../../core/index.js';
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
