// Writes docs/errors.md from the error catalogues. With --print, prints it instead.
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const ROOT = path.resolve(import.meta.dirname, '..');
const BUNDLES = path.join(ROOT, 'node_modules/.cache/error-reference');

const owners = [
  ['core', 'Kernel'],
  ...readdirSync(path.join(ROOT, 'plugins')).map((id) => [`plugins/${id}`, `Plugin \`${id}\``]),
  ['models', 'Language models'],
  ['agent', 'Chat'],
].filter(([folder]) => existsSync(path.join(ROOT, folder, 'errors.ts')));

await build({
  absWorkingDir: ROOT,
  entryPoints: owners.map(([folder]) => `${folder}/errors.ts`),
  outdir: BUNDLES,
  outExtension: { '.js': '.mjs' },
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
});

async function section([folder, title]) {
  const exported = await import(pathToFileURL(path.join(BUNDLES, folder, 'errors.mjs')));
  const { meanings } = Object.values(exported).find((value) => value.meanings);
  const rows = Object.entries(meanings).map(([code, meaning]) => `| \`${code}\` | ${meaning} |`);
  return [`## ${title}`, '', '| Code | Means |', '|---|---|', ...rows].join('\n');
}

const parts = [
  '# Errors',
  'Generated from the error catalogues by `npm run docs`. A failure has a stable `code`, a `message` that names the cause, and often a `hint` with the fix. [Transports](transports.md) shows how they arrive. Any tool may give a code of the kernel.',
  ...(await Promise.all(owners.map(section))),
];
const page = `${parts.join('\n\n')}\n`;

if (process.argv.includes('--print')) process.stdout.write(page);
else writeFileSync(path.join(ROOT, 'docs/errors.md'), page);
