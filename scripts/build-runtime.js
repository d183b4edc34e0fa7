// Compiles runtime/ to the package that a generated project holds: CommonJS, file for file, and
// plain enough to read in a stack trace or a finding.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { transform } from 'esbuild';
import { globSync } from 'tinyglobby';

const OUT = 'dist/runtime';
const STAMP = 'dist/runtime.stamp';

// esbuild's own CommonJS adds a kilobyte of helpers to each file.
function toCommonJs(code, file) {
  const pattern = (names) => names.replaceAll(' as ', ': ');
  const listed = (names) => names.replace(/(\w+) as (\w+)/g, '$2: $1');
  const result = code
    .replace(/^import (\{[^}]*\}) from (".*");$/gm, (_, names, from) => {
      return `const ${pattern(names)} = require(${from});`;
    })
    .replace(/^import (?:\* as )?(\w+) from (".*");$/gm, 'const $1 = require($2);')
    .replace(/await import\(("\.[^"]*")\)/g, 'require($1)')
    .replace(/^export \{([^}]*)\};$/m, (_, names) => {
      return `module.exports = { ${listed(names).trim().replace(/\s+/g, ' ')} };`;
    })
    .replaceAll('/* @__PURE__ */ ', '');
  const left = /^(import|export)\b.*/m.exec(result);
  if (left) throw new Error(`runtime/${file}: use named imports and exports, not: ${left[0]}`);
  return `"use strict";\n${result}`;
}

function write(file, text) {
  mkdirSync(path.dirname(path.join(OUT, file)), { recursive: true });
  writeFileSync(path.join(OUT, file), text);
}

export async function buildRuntime() {
  const ignore = ['**/*.test.ts', '**/test-support/**'];
  const files = globSync('**/*.ts', { cwd: 'runtime', ignore }).sort();
  const sources = files.map((file) => [file, readFileSync(path.join('runtime', file), 'utf8')]);
  const manifest = JSON.parse(readFileSync('runtime/package.json', 'utf8'));
  const inputs = JSON.stringify([sources, manifest, readFileSync(import.meta.filename, 'utf8')]);
  const stamp = createHash('sha256').update(inputs).digest('hex');
  if (existsSync(OUT) && existsSync(STAMP) && readFileSync(STAMP, 'utf8') === stamp) return;

  rmSync(OUT, { recursive: true, force: true });
  const { default: typescript } = await import('typescript');
  const tsconfigRaw = { compilerOptions: { useDefineForClassFields: false } };
  for (const [file, source] of sources) {
    const options = { loader: 'ts', format: 'esm', target: 'node20', tsconfigRaw };
    const { code } = await transform(source, options);
    const commonJs = toCommonJs(code, file);
    // A client imports nothing, so as an ES module it runs in a page as it is.
    const isClient = path.basename(file) === 'client.ts';
    if (isClient) write(file.replace(/ts$/, 'mjs'), code.replaceAll('/* @__PURE__ */ ', ''));
    else write(file.replace(/ts$/, 'js'), commonJs);
    const { outputText } = typescript.transpileDeclaration(source, {
      fileName: file,
      compilerOptions: { stripInternal: true },
    });
    write(file.replace(/ts$/, isClient ? 'd.mts' : 'd.ts'), outputText);
  }
  write('package.json', `${JSON.stringify({ ...manifest, type: 'commonjs' }, null, 2)}\n`);
  writeFileSync(STAMP, stamp);
}
