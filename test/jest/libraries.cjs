// jest loads every module anew for each test file, and these libraries have thousands between them.
// So they are bundled once for each lock file, and tests get the bundles.
const { createHash } = require('node:crypto');
const { existsSync, readFileSync, renameSync } = require('node:fs');
const path = require('node:path');
const { build } = require('esbuild');

const LIBRARIES = [
  ...['zod', 'got', 'viem', 'viem/chains', 'viem/ens', 'viem/siwe'],
  ...['ai', '@ai-sdk/anthropic', '@ai-sdk/google', '@ai-sdk/openai-compatible'],
  '@modelcontextprotocol/sdk/validation/ajv',
  ...[
    'types',
    'inMemory',
    'client/index',
    'client/streamableHttp',
    'server/index',
    'server/streamableHttp',
  ].map((name) => `@modelcontextprotocol/sdk/${name}.js`),
];

const ROOT = path.resolve(__dirname, '../..');
const version = createHash('sha256')
  .update(readFileSync(path.join(ROOT, 'package-lock.json')))
  .update(readFileSync(__filename))
  .digest('hex');
const FOLDER = path.join(ROOT, 'node_modules/.cache/test-libraries', version.slice(0, 12));

module.exports = async function bundleLibraries() {
  if (existsSync(FOLDER)) return;
  const unfinished = `${FOLDER}-${process.pid}`;
  await build({
    absWorkingDir: ROOT,
    entryPoints: LIBRARIES.map((name) => ({ in: name, out: name })),
    outdir: unfinished,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    banner: {
      js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
    },
  });
  renameSync(unfinished, FOLDER);
};

module.exports.moduleNameMapper = Object.fromEntries(
  LIBRARIES.map((name) => [`^${name}$`, path.join(FOLDER, `${name}.mjs`)]),
);
