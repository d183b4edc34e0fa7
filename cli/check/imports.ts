import path from 'node:path';
import { isCode, isRelative } from '../../plugins/determinism/project/resolver.js';
import { listFiles, statOf } from './disk.js';

// A pattern, not a parser: a file too many costs nothing, as the tool follows the real imports.
const IMPORT = /\b(?:require\s*\(|import\s*\(?|from)\s*(['"`])([^'"`\n]{1,300})\1(\s*\+)?/g;

const isModule = (file: string): boolean => isCode(file) || /\.json$/i.test(file);
const stemOf = (file: string): string =>
  path.basename(file.toLowerCase()).replace(/\.([cm]?[jt]sx?|json)$/, '');

function modulesIn(folder: string, maxDepth = 0): string[] {
  if (!statOf(folder)?.isDirectory() || folder.split(path.sep).includes('node_modules')) return [];
  return listFiles(folder, { maxDepth, enters: (child) => !child.endsWith('node_modules') }).filter(
    isModule,
  );
}

/** Any extension and letter case, as TypeScript, Windows and macOS allow. */
function modulesAt(target: string): string[] {
  return [
    ...modulesIn(path.dirname(target)).filter((file) => stemOf(file) === stemOf(target)),
    ...modulesIn(target).filter((file) => stemOf(file) === 'index'),
  ];
}

/** The files that `file` may import by a relative path. A computed name stands for its folder. */
export function importsOf(file: string, text: string): string[] {
  return [...text.matchAll(IMPORT)].flatMap(([, , specifier = '', continues]) => {
    if (!isRelative(specifier)) return [];
    const [known = '', ...computed] = specifier.split('${');
    const from = (target: string): string => path.resolve(path.dirname(file), target);
    return continues || computed.length > 0
      ? modulesIn(from(known.replace(/[^/]*$/, '')), 1)
      : modulesAt(from(specifier));
  });
}
