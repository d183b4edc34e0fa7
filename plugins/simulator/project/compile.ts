import { decodeText, messageOf } from '../../../core/index.js';
import type { Files } from './project.js';

const TYPESCRIPT = /(?<!\.d)\.[cm]?ts$/;
const MODULE_SYNTAX = /^[ \t]*(?:import[ \t]+[\w{*"']|import[{*"']|export[ \t]+[\w{*]|export\{)/m;
const NAMESPACE = /^[ \t]*(?:export[ \t]+)?(?:namespace|module)[ \t]+[\w$]/m;
const TOP_LEVEL_AWAIT = /^(?:(?:const|let|var) [^\n=]{1,200}= *)?await /m;

export interface Compiled {
  files: Files;
  isModule: boolean;
  hasTypeScript: boolean;
}

/**
 * Makes source run as its bundle would. TypeScript, and the mix of `export` and `require` that
 * hpdevkit's starters use, become CommonJS under the same name, line for line.
 */
export async function compile(
  files: Files,
  entry: string,
  isModulePackage: boolean,
): Promise<Compiled> {
  const textOf = (name: string): string =>
    decodeText(files.get(name)?.content ?? Buffer.of(), name, { lossy: true });
  const own = [...files.keys()].filter((name) => !name.split('/').includes('node_modules'));
  const typed = own.filter((name) => TYPESCRIPT.test(name));
  const modules = own.filter((name) => name.endsWith('.js') && MODULE_SYNTAX.test(textOf(name)));
  const needsRealModules =
    isModulePackage ||
    entry.endsWith('.mjs') ||
    modules.some(
      (name) => TOP_LEVEL_AWAIT.test(textOf(name)) || textOf(name).includes('import.meta'),
    );
  const isModule =
    entry.endsWith('.mjs') ||
    (entry.endsWith('.js') && (isModulePackage || (needsRealModules && modules.includes(entry))));

  const compiled = new Map(files);
  for (const name of needsRealModules ? typed : [...typed, ...modules]) {
    const content = Buffer.from(await toCommonJs(name, textOf(name)));
    compiled.set(name, { ...files.get(name), content });
  }
  return { files: compiled, isModule, hasTypeScript: typed.length > 0 };
}

async function toCommonJs(name: string, source: string): Promise<string> {
  const { transform } = await import('sucrase');
  const isTyped = TYPESCRIPT.test(name);
  try {
    const hasNamespace = isTyped && NAMESPACE.test(source);
    const plain = hasNamespace ? (await import('./namespaces.js')).lowerNamespaces(source) : source;
    const { code } = transform(plain, {
      transforms: isTyped ? ['typescript', 'imports'] : ['imports'],
      disableESTransforms: true,
      preserveDynamicImport: !isTyped,
    });
    return TOP_LEVEL_AWAIT.test(source) ? `(async () => {${code}\n})();` : code;
  } catch (error) {
    // The file may never be loaded, so it fails only if it is, and at the right line.
    const line = (error as { loc?: { line: number } }).loc?.line ?? 1;
    return `${'\n'.repeat(line - 1)}throw new SyntaxError(${JSON.stringify(messageOf(error))});`;
  }
}
