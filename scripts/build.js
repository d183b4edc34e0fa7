import { chmodSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { buildRuntime } from './build-runtime.js';

process.chdir(path.resolve(import.meta.dirname, '..'));
const manifest = JSON.parse(readFileSync('package.json', 'utf8'));

// What every start-up needs is bundled, since resolving its hundreds of files is most of the
// start-up time. All other packages stay outside, and load on first use.
const BUNDLED = [
  '@modelcontextprotocol/sdk',
  'commander',
  'reflect-metadata',
  'tsyringe',
  'zod',
  // Not for speed: they are or require ES modules, which Node before 20.19 cannot do.
  'ripple-address-codec',
  'ripple-binary-codec',
  'ripple-keypairs',
  '@noble/hashes',
  // Nor these, which the secret detector requires on first use.
  '@scure/bip39',
  '@secretlint/secretlint-rule-preset-recommend',
];
const external = Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies }).filter(
  (name) => !BUNDLED.includes(name),
);
const forNode = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  external,
  legalComments: 'eof',
  logLevel: 'warning',
};

const publicEntries = Object.values(manifest.exports)
  .filter((target) => target.types)
  .map((target) => ({
    in: target.types.replace('./dist/types/', '').replace('.d.ts', '.ts'),
    out: path.basename(target.default, '.js'),
  }));

for (const name of existsSync('dist') ? readdirSync('dist') : []) {
  if (!/^(types|runtime)\b/.test(name)) rmSync(path.join('dist', name), { recursive: true });
}

await build({
  entryPoints: [
    { in: 'cli/bin.ts', out: 'bin' },
    { in: 'cli/worker.ts', out: 'worker' },
    { in: 'plugins/determinism/eslint/worker.ts', out: 'eslint-worker' },
    { in: 'core/plugin/resolve-hook.ts', out: 'resolve-hook' },
    { in: 'cli/eval-agent.ts', out: 'eval-agent' },
    ...publicEntries,
  ],
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  ...forNode,
  splitting: true,
  format: 'esm',
  // Less to parse at start-up. Names are kept, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  // Bundled CommonJS packages call require() for Node's own modules.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
});

// Contract projects are CommonJS, and jest loads no ES module there unless it is given a flag.
await build({
  entryPoints: ['simulator.ts'],
  outfile: 'dist/simulator.cjs',
  ...forNode,
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': '__fileUrl' },
  banner: {
    js: "'use strict'; const __fileUrl = require('node:url').pathToFileURL(__filename).href;",
  },
});
await build({
  entryPoints: ['secrets/libraries.ts'],
  outfile: 'dist/secret-libraries.cjs',
  ...forNode,
  minify: true,
});
await buildRuntime();
chmodSync('dist/bin.js', 0o755);

// The page's libraries ship inside its bundle, so their licences go with it.
const licences = ['preact', '@preact/signals', 'fflate'].map(
  (name) => `${name}\n${readFileSync(`node_modules/${name}/LICENSE`, 'utf8')}`,
);

const PAGES = { 'agent/web': 'dist/web', 'plugins/simulator/page': 'dist/dev-page' };
for (const [source, outdir] of Object.entries(PAGES)) {
  await build({
    entryPoints: [
      ...['main.tsx', 'main.css', 'index.html'].map((name) => `${source}/${name}`),
      'web/icon.svg',
    ],
    entryNames: '[name]',
    outdir,
    loader: { '.html': 'copy', '.svg': 'copy' },
    bundle: true,
    minify: true,
    footer: { js: `/*!\n${licences.join('\n')}*/` },
    format: 'esm',
    target: 'es2023',
    logLevel: 'warning',
  });
}
