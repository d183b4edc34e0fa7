// Ways in which real projects are laid out. `clock` names the module that a test fills in.
const LIBRARY = { 'hotpocket-nodejs-contract': '0.7.4' };

export const manifest = (build, fields = {}) =>
  JSON.stringify({ scripts: build && { build }, dependencies: LIBRARY, ...fields });

/** Stores and answers `stamp()`, which `head` must bring into scope. */
export const starter = (head) => `${head}
const fs = require('fs');
const HotPocket = require('hotpocket-nodejs-contract');
new HotPocket.Contract().init(async (ctx) => {
  for (const user of ctx.users.list()) {
    for (const input of user.inputs) {
      const value = stamp(ctx);
      await ctx.users.read(input);
      if (!ctx.readonly) fs.writeFileSync('last.txt', String(value));
      await user.send({ value });
    }
  }
});
`;

export const requiring = (specifier) => starter(`const { stamp } = require('${specifier}');`);
const importing = (specifier) => starter(`import { stamp } from '${specifier}';`);
const LEFT_OVER = starter("const stamp = () => 'left over';");
const NCC = 'ncc build src/index.js -o dist';

const builtBy = (build, more = {}) => ({
  entry: 'src/main.js',
  clock: 'src/clock.js',
  files: {
    'package.json': manifest(build),
    'src/main.js': requiring('./clock'),
    'src/index.js': LEFT_OVER,
    ...more,
  },
});

const reachedBy = (specifier, clock, more = {}) => ({
  entry: 'src/index.js',
  clock,
  files: { 'package.json': manifest(NCC), 'src/index.js': requiring(specifier), ...more },
});

const WORKSPACE = {
  'package.json': '{ "workspaces": ["packages/*"] }',
  'packages/app/package.json': manifest(NCC, { dependencies: { ...LIBRARY, '@shop/time': '*' } }),
};

export const LAYOUTS = {
  esbuild: builtBy('esbuild src/main.js --bundle --platform=node --outfile=dist/index.js'),
  'esbuild, with its flags first': builtBy('npx esbuild --bundle --outdir=dist index=src/main.js'),
  'a script that the build runs': builtBy(undefined, {
    'package.json': manifest(undefined, {
      scripts: { build: 'npm run clean && npm run pack', pack: 'ncc build -m src/main -o dist' },
    }),
  }),
  "esbuild's API": builtBy('node scripts/build.mjs', {
    'scripts/build.mjs': "await build({ entryPoints: ['src/main.js'], outfile: 'dist/index.js' });",
  }),
  webpack: builtBy('webpack --mode production', {
    'webpack.config.js': `const src = path.resolve(__dirname, 'src');
      // entry: './src/index.js',
      module.exports = { entry: { index: path.join(src, 'main.js') }, resolve: { alias: { '@': src } } };`,
    'src/main.js': requiring('@/clock'),
  }),
  rollup: builtBy('rollup -c', {
    'rollup.config.mjs':
      "export default { input: 'src/main.js', output: { file: 'dist/index.js' } };",
  }),
  tsc: {
    entry: 'src/main.ts',
    clock: 'src/clock.ts',
    files: {
      'package.json': manifest('tsc', { main: 'dist/main.js' }),
      'tsconfig.json':
        '{ "extends": "@tsconfig/node20", "compilerOptions": { "outDir": "dist", }, }',
      'src/main.ts': importing('./clock.js'),
      'src/index.ts': LEFT_OVER,
    },
  },
  'tsc and then ncc': {
    entry: 'src/main.ts',
    clock: 'src/clock.ts',
    files: {
      'package.json': manifest('tsc -p . && ncc build lib/main.js -o dist'),
      'tsconfig.json': '{ "compilerOptions": { "outDir": "lib", "rootDir": "src" } }',
      'src/main.ts': `import type { Shape } from './absent';${importing('./clock')}`,
      'lib/main.js': LEFT_OVER,
    },
  },
  'tsconfig paths, from a base': reachedBy('@lib/clock', 'shared/time/clock.ts', {
    'tsconfig.json': '\uFEFF// Ours.\r\n{ "extends": "./config/base.json" }',
    'config/base.json': '{ "compilerOptions": { "paths": { "@lib/*": ["../shared/time/*"] } } }',
  }),
  "tsconfig's baseUrl": reachedBy('clock', 'lib/clock.js', {
    'jsconfig.json': '{ "compilerOptions": { "baseUrl": "lib" } }',
  }),
  '#imports': reachedBy('#time', 'lib/wall.js', {
    'package.json': manifest(NCC, { imports: { '#time': { node: './lib/wall.js' } } }),
  }),
  "a folder's main": reachedBy('./time', 'src/time/lib/wall.js', {
    'src/time/package.json': '{ "main": "lib/wall" }',
    'src/time/index.js': 'exports.stamp = () => 0;',
  }),
  'a file: dependency': reachedBy('time', 'vendor/time/index.js', {
    'package.json': manifest(NCC, { dependencies: { ...LIBRARY, time: 'file:vendor/time' } }),
    'vendor/time/package.json': '{ "name": "time" }',
  }),
  'another letter case': reachedBy('./Lib/Clock', 'src/lib/clock.js'),
  'a computed name': reachedBy('./all', 'src/jobs/clock.js', {
    'src/all.js': "for (const name of ['clock']) module.exports = require(`./jobs/${name}`);",
  }),
  'a workspace package': {
    entry: 'packages/app/src/index.js',
    clock: 'packages/time/src/wall.js',
    files: {
      ...WORKSPACE,
      'packages/app/src/index.js': requiring('@shop/time/wall'),
      'packages/time/package.json': '{ "name": "@shop/time", "exports": { "./*": "./src/*.js" } }',
    },
  },
  'a contract in a subfolder': {
    entry: 'contract/src/main.js',
    clock: 'common/clock.js',
    files: {
      'package.json': '{ "main": "index.js" }',
      'index.js': "require('hotpocket-js-client');",
      'contract/package.json': manifest('ncc build src/main.js -o dist'),
      'contract/src/main.js': requiring('../../common/clock'),
    },
  },
  'no build and no manifest': {
    entry: 'app/start.js',
    clock: 'app/clock.js',
    files: { 'app/start.js': requiring('./clock'), 'index.js': '// A client.' },
  },
};

/** Projects whose entry imports something that is not there. */
export const BROKEN = {
  './gone': reachedBy('./gone').files,
  '../lib/gone.json': reachedBy('../lib/gone.json').files,
  '@lib/gone': reachedBy('@lib/gone', '', {
    'tsconfig.json': '{ "compilerOptions": { "paths": { "@lib/*": ["./lib/*"] } } }',
  }).files,
  '#gone': reachedBy('#gone').files,
  '@/gone': reachedBy('@/gone').files,
  '~/clock': reachedBy('~/clock', '', { 'src/clock.js': 'exports.stamp = () => 1;' }).files,
  '@shop/time': { ...WORKSPACE, 'packages/app/src/index.js': requiring('@shop/time') },
  './never-loaded': reachedBy('./clock', '', {
    'src/clock.js': "exports.stamp = () => 1;\nexports.later = () => require('./never-loaded');",
  }).files,
};
