import type { Project } from './project/project.js';

/** Where a generated project holds the runtime package. */
export const RUNTIME_FOLDER = 'src/runtime';
export const RUNTIME_PACKAGE = 'evernode-dapp-runtime';
/** Source or bundle, code holds this if its runtime has a launcher. */
export const LAUNCHER_MARK = `${RUNTIME_PACKAGE}/launcher/`;

const IN_RUNTIME = new RegExp(`^((?:.*/)?${RUNTIME_FOLDER})/(.+)$`);

/** A file's name inside the runtime package, if it is one of the package's. */
export function runtimePartOf(
  { folder }: Pick<Project, 'folder'>,
  file: string,
): string | undefined {
  const [, home, part] = IN_RUNTIME.exec(file) ?? [];
  const manifest = home === undefined ? undefined : folder.read(`${home}/package.json`);
  return manifest?.includes(`"${RUNTIME_PACKAGE}"`) ? part : undefined;
}
