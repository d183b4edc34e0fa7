import { fileURLToPath } from 'node:url';
import { KernelError, messageOf, packagePath } from '../../core/index.js';
import { LOCK_FILE, lockFor } from './lock.js';
import { mergeManifests } from './manifest.js';
import { readFolder } from './read-folder.js';
import { runtimePackage } from './runtime-package.js';
import { isFolder, type ProjectFiles, type TemplateDefinition } from './template.js';
import { toTypeScript } from './typescript.js';

const README = 'README.md';
const MANIFEST = 'package.json';
const LAYERS = { basic: ['basic'], money: ['basic', 'money'] };

export interface ProjectOptions {
  name: string;
  admin: string;
  typescript?: boolean;
}

const readAssets = (...folder: string[]): Promise<ProjectFiles> =>
  readFolder(packagePath('plugins', 'templates', 'assets', ...folder));

export async function ownFiles({
  name,
  files,
}: TemplateDefinition): Promise<Readonly<ProjectFiles>> {
  if (!isFolder(files)) return files;
  try {
    return await readFolder(typeof files === 'string' ? files : fileURLToPath(files));
  } catch (error) {
    const problem = `The files of the template "${name}" cannot be read: ${messageOf(error)}`;
    throw new KernelError('FILE_UNREADABLE', problem, {
      hint: 'Its plugin must give `files` as an absolute path or a file URL, and ship that folder.',
    });
  }
}

const sorted = (files: ProjectFiles): ProjectFiles =>
  Object.fromEntries(Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1)));

/** The template's files over the shared ones. Their READMEs are joined, the template's first. */
export async function projectFiles(
  template: TemplateDefinition,
  { name, admin, typescript = false }: ProjectOptions,
): Promise<ProjectFiles> {
  const { runtime } = template;
  const layers = await Promise.all([
    ...(runtime ? LAYERS[runtime] : []).map((layer) => readAssets('project', layer)),
    ownFiles(template),
  ]);
  const joined: ProjectFiles = Object.assign({}, ...layers);
  const readmes = layers.flatMap((layer) => layer[README] ?? []).reverse();
  if (readmes.length > 0) joined[README] = readmes.join('\n');

  // A template on the runtime adds to the shared package.json. A whole one, with a name, replaces it.
  const manifests = layers.flatMap((layer) => layer[MANIFEST] ?? []);
  if (manifests.length > 1 && !/"name"\s*:/.test(joined[MANIFEST] ?? '')) {
    joined[MANIFEST] = manifests.reduce((all, each) => mergeManifests(all, each));
  }

  const fill = (text: string): string =>
    text.replaceAll('{{name}}', name).replaceAll('{{admin}}', admin);
  const own = Object.fromEntries(Object.entries(joined).map(([file, text]) => [file, fill(text)]));
  if (!runtime) {
    if (!typescript) return sorted(own);
    throw new KernelError('INVALID_ARGUMENTS', `"${template.name}" has no TypeScript form.`, {
      hint: 'Only a template on the runtime package has one. Leave out `typescript`.',
    });
  }
  const files = {
    ...(await runtimePackage({ holdsMoney: runtime === 'money', typescript })),
    ...(typescript ? toTypeScript(own, await readAssets('project', 'typescript')) : own),
  };
  return sorted({ ...files, [LOCK_FILE]: lockFor(template.name, files) });
}
