// A template is written once, in CommonJS. Its TypeScript form differs only in imports and exports,
// since defineContract infers the types of the state, the settings and each command's fields.
import { mergeManifests } from './manifest.js';
import type { ProjectFiles } from './template.js';

const SOURCE = /^src\/.*\.js$/;
const CONTRACT = 'src/contract.js';
const REQUIRE = /^const (\w+|\{[^}]*\}) = require\(('[^']+'|"[^"]+")\);?$/gm;
const NAMED_EXPORTS = /^module\.exports = (\{[\w\s,]*\});?$/m;

function toModule(source: string): string {
  return source
    .replace(REQUIRE, (_, names: string, from: string) => {
      return `import ${names.replaceAll(': ', ' as ')} from ${from};`;
    })
    .replace(NAMED_EXPORTS, 'export $1;')
    .replace(/^module\.exports = /m, 'export default ');
}

function withInferredTypes(source: string): string {
  const typed = source.replace(
    /^export default (\{$.*^\});?$/ms,
    'export default defineContract($1);',
  );
  if (typed === source) return source;
  const fromRuntime = /^import \{ (?=[^}]*\} from '\.\/runtime';)/m;
  if (fromRuntime.test(typed)) return typed.replace(fromRuntime, '$&defineContract, ');
  return typed.replace(/^(?!\/\/)/m, "import { defineContract } from './runtime';\n");
}

function convert(file: string, text: string): [string, string] {
  if (SOURCE.test(file)) {
    const source = file === CONTRACT ? withInferredTypes(toModule(text)) : toModule(text);
    return [file.replace(/js$/, 'ts'), source.replaceAll(/\bcontract\.js\b/g, 'contract.ts')];
  }
  if (file.endsWith('.md')) return [file, text.replaceAll(/\b(src\/\w+)\.js\b/g, '$1.ts')];
  return [file, text.replaceAll(/require\('\.\.\/src\/(contract|hooks)'\)/g, '$&.default')];
}

/** `additions` are what TypeScript needs beside the sources. */
export function toTypeScript(files: ProjectFiles, additions: ProjectFiles): ProjectFiles {
  const converted = Object.entries(files).map(([file, text]) => convert(file, text));
  const manifest = mergeManifests(files['package.json'], additions['package.json']);
  return { ...Object.fromEntries(converted), ...additions, 'package.json': manifest };
}
