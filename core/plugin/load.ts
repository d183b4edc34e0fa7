import { existsSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { isToolError, messageOf } from '../errors.js';
import { importOptional, PACKAGE_NAME, packagePath } from '../package.js';
import { checkShape } from './check-shape.js';
import { lendPackage } from './lend-package.js';
import { pluginError } from './plugin-error.js';
import type { PluginDefinition } from './plugin.js';

export type BuiltinPlugins = Readonly<Record<string, () => Promise<unknown>>>;

/** A built-in id, a path, a package name, or the plugin itself. */
export type PluginSource = string | PluginDefinition;

export interface LoadedPlugin {
  definition: PluginDefinition;
  /** What a worker imports to get the same plugin. A plugin passed as an object has none. */
  specifier?: string;
}

export const isPathLike = (source: string): boolean =>
  /^\.{1,2}([\\/]|$)/.test(source) || path.isAbsolute(source);

async function resolvePackage(name: string, folder: string): Promise<string | undefined> {
  // import.meta.resolve cannot start from another folder, and require.resolve misses ESM exports.
  const { moduleResolve } = await import('import-meta-resolve');
  try {
    const parent = pathToFileURL(path.join(folder, 'index.js'));
    return moduleResolve(name, parent, new Set(['node', 'import'])).href;
  } catch {
    return undefined;
  }
}

async function resolvePath(target: string): Promise<string | undefined> {
  if (!existsSync(target)) return undefined;
  if (!statSync(target).isDirectory()) return pathToFileURL(target).href;
  const manifest = path.join(target, 'package.json');
  const { name, main, exports } = (
    existsSync(manifest) ? JSON.parse(readFileSync(manifest, 'utf8')) : {}
  ) as { name?: string; main?: string; exports?: unknown };
  if (exports !== undefined && name !== undefined) return resolvePackage(name, target);
  const entry = [main, 'index.js', 'index.mjs']
    .flatMap((file) => (file === undefined ? [] : [path.join(target, file)]))
    .find((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
  return entry && pathToFileURL(entry).href;
}

async function resolve(source: string, cwd: string): Promise<string | undefined> {
  if (source.startsWith('file:')) return source;
  if (isPathLike(source)) return resolvePath(path.resolve(cwd, source));
  // A URL would run code from anywhere; only installed packages and local files are plugins.
  if (source.includes(':')) return undefined;
  return (
    (await resolvePackage(source, cwd)) ??
    (await resolvePackage(source, packagePath())) ??
    (await resolvePath(path.resolve(cwd, source)))
  );
}

async function importFile(url: string): Promise<unknown> {
  // Decided beforehand, since Node remembers an import that has failed.
  if (!(await resolvePackage(PACKAGE_NAME, path.dirname(fileURLToPath(url))))) lendPackage();
  return import(url);
}

function adviceOn(error: unknown, url = ''): string | undefined {
  if (isToolError(error)) return error.hint;
  if (!url.startsWith('file:///')) return undefined;
  if (/\.[cm]?ts$/.test(url)) return 'Compile it, and give the JavaScript file.';
  // Node tells only its own command line where the syntax error of a module is.
  return (error as Partial<Error> | undefined)?.name === 'SyntaxError'
    ? `To see the line, run: node --check "${fileURLToPath(url)}"`
    : undefined;
}

function defaultExport(module: unknown): unknown {
  const exported = (module as { default?: { default?: unknown } }).default;
  // TypeScript compiled to CommonJS nests the default export once more.
  return exported?.default ?? exported;
}

export async function loadPlugin(
  source: PluginSource,
  builtins: BuiltinPlugins,
  cwd: string,
): Promise<LoadedPlugin> {
  if (typeof source !== 'string') return { definition: checkShape(source, '(inline)') };
  const builtin = Object.hasOwn(builtins, source) ? builtins[source] : undefined;
  let specifier: string | undefined;
  let module: unknown;
  try {
    specifier = builtin ? source : await resolve(source, cwd);
    const url = specifier;
    if (url !== undefined) module = await importOptional(builtin ?? (() => importFile(url)));
  } catch (error) {
    throw pluginError('PLUGIN_INVALID', source, `failed to load: ${messageOf(error)}`, {
      hint: adviceOn(error, specifier),
      cause: error,
    });
  }
  if (specifier === undefined) {
    throw pluginError('PLUGIN_NOT_FOUND', source, 'was not found.', {
      hint: `Give a built-in id (${Object.keys(builtins).join(', ')}), a path, or a package installed in ${cwd}.`,
    });
  }
  return { definition: checkShape(defaultExport(module), source), specifier };
}
