import { isCode, type Resolver } from './resolver.js';

const IMPORT = /\b(?:require\s*\(|import\s*\(?|from)\s*(['"`])([^'"`\n]{1,300})\1/g;
const CONTRACT_LIBRARY = /hotpocket-nodejs-contract|hp-contract-lib/;
const TEST_OR_CLIENT = /(^|\/)(tests?|__tests__|__mocks__|clients?)[/.]|\.(test|spec)\.\w+$/i;
const GENERATED = /(^|\/)(node_modules|dist|build|out)\//;

/** The paths that pass a test, or all of them if none does. */
function prefer(paths: string[], test: (path: string) => boolean): string[] {
  const passing = paths.filter(test);
  return passing.length > 0 ? passing : paths;
}

function importersByFile(
  paths: string[],
  texts: ReadonlyMap<string, string>,
  resolver: Resolver,
): Map<string, string[]> {
  const importers = new Map(paths.map((path): [string, string[]] => [path, []]));
  for (const path of paths) {
    for (const [, , specifier = ''] of texts.get(path)?.matchAll(IMPORT) ?? []) {
      importers.get(resolver.resolve(specifier, path) ?? '')?.push(path);
    }
  }
  return importers;
}

/**
 * The files that start a contract: those that call `init`, or the topmost that import one which
 * does. Where none calls it, every file that is not a test or a client is an entry.
 */
export function findEntries(texts: ReadonlyMap<string, string>, resolver: Resolver): string[] {
  const code = [...texts.keys()].filter(isCode).sort();
  if (code.length <= 1) return code;
  const written = prefer(code, (path) => !GENERATED.test(path));
  const own = prefer(written, (path) => !TEST_OR_CLIENT.test(path));
  const has = (pattern: RegExp) => (path: string) => pattern.test(texts.get(path) ?? '');

  const starters = prefer(written.filter(has(CONTRACT_LIBRARY)), has(/\.init\s*\(/));
  if (starters.length === 0) return own;

  const importers = importersByFile(own, texts, resolver);
  const likeliest = prefer(starters, (path) => own.includes(path));
  const above = new Set(likeliest);
  for (const path of above) for (const importer of importers.get(path) ?? []) above.add(importer);
  const roots = [...above].filter((path) => !importers.get(path)?.length);
  return roots.length > 0 ? roots : likeliest;
}
