// Where a project's files lie in a node's state, so that source runs as its bundle would.
import { posix } from 'node:path';
import { isCode, isDependency, pathFrom } from '../../hotpocket/index.js';
import type { Import, Module, Project } from '../../hotpocket/index.js';

/** Stands for "../", where a module of the contract lies outside its package. */
const ABOVE = '__above__/';
const CONFIG_FILE = /(^|\/)(package\.json|hp\.cfg\.override)$/;
/** A bundler gives the importer of such a file its text. */
const TEXT_FILE = /\.(sql|txt|md|csv|html|graphql)$/i;

/** A file's name in the state, and its path in the project. */
type Placed = [name: string, file: string];

/** Gives each file its name in a state that stands for the folder `home`. */
export const namer =
  (home: string) =>
  (file: string): string =>
    pathFrom(home, file).replaceAll('../', ABOVE);

/** The name under which a file is imported: for a text, that of a module which exports it. */
export const moduleName = (name: string): string => (TEXT_FILE.test(name) ? `${name}.cjs` : name);

/** What has been built is deployed alone, and as it is. Packages on disk are loaded where they lie. */
export function builtLayout({ folder, outDir }: Project): Map<string, string> {
  const files = folder
    .list(outDir, { everything: true })
    .filter((file) => !folder.location || !isDependency(file));
  return new Map(files.map((file) => [pathFrom(outDir, file), file]));
}

/** In a bundle every module's __dirname is the state folder, so each must find the assets there. */
function besideModules(assets: Placed[], code: string[], project: Project): Placed[] {
  const located = code.filter(
    (file) => isCode(file) && /__dirname|import\.meta/.test(project.text(file)),
  );
  const folders = new Set(located.map(namer(project.root)).map(posix.dirname));
  return [...folders].flatMap((folder) =>
    assets.map(([name, file]): Placed => [posix.join(folder, name), file]),
  );
}

export function sourceLayout(project: Project, isModule: boolean): Map<string, string> {
  const { folder, root, modules, possible } = project;
  const nameOf = namer(root);
  const placed = (files: string[]): Placed[] => files.map((file) => [nameOf(file), file]);
  const code = [...modules.keys(), ...possible.keys()];
  const data = folder.location
    ? project.namedFiles()
    : folder.list(root, { everything: true }).filter((file) => !project.isOutput(file));
  const manifests = code.flatMap((file) =>
    file.split('/').map((_, at, parts) => posix.join(...parts.slice(0, at), 'package.json')),
  );
  // In a CommonJS contract every module is compiled to that, whatever its own package says.
  const isKept = (file: string): boolean =>
    isModule || isDependency(file) || !nameOf(file).endsWith('/package.json');
  const others = [...data, ...manifests, posix.join(root, 'package.json')].filter(
    (file) => isKept(file) && folder.stat(file),
  );
  const assets = [...project.assets()].filter(([name]) => !CONFIG_FILE.test(name));
  // Of two files for one name, the later is kept.
  return new Map([
    ...besideModules(assets, code, project),
    ...placed(others),
    ...assets,
    ...placed(code),
  ]);
}

/** A module's text, with each import that only a bundler could follow made into a plain path. */
export function relinked(
  text: string,
  { file: importer, imports }: Module,
  nameOf: (file: string) => string,
): string {
  const relink = (code: string, { file, specifier, isRequire, start, end }: Import): string => {
    if (file === undefined) return code;
    const target = pathFrom(posix.dirname(nameOf(importer)), moduleName(nameOf(file))).replace(
      /^(?!\.\.\/)/,
      './',
    );
    const endings = isRequire ? ['', '.js', '.json', '/index.js'] : [''];
    if (endings.some((ending) => specifier + ending === target)) return code;
    return code.slice(0, start) + JSON.stringify(target) + code.slice(end);
  };
  return imports.reduceRight(relink, text);
}
