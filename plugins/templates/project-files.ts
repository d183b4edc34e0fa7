import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { decodeText, KernelError, messageOf, packagePath } from '../../core/index.js';
import { isFolder, type ProjectFiles, type TemplateDefinition } from './template.js';

const README = 'README.md';
const RUNTIME_LAYERS = { basic: ['basic'], money: ['basic', 'money'] };
const REAL_NAMES = new Map([
  ['_github', '.github'],
  ['_gitignore', '.gitignore'],
  ['_package.json', 'package.json'],
]);

async function readFolder(folder: string, prefix = ''): Promise<ProjectFiles> {
  const files: ProjectFiles = {};
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const location = path.join(folder, entry.name);
    const name = prefix + (REAL_NAMES.get(entry.name) ?? entry.name);
    if (entry.isFile()) files[name] = decodeText(await readFile(location), location);
    else if (entry.isDirectory() && !['node_modules', '.git'].includes(entry.name)) {
      Object.assign(files, await readFolder(location, `${name}/`));
    }
  }
  return files;
}

async function ownFiles({ name, files }: TemplateDefinition): Promise<Readonly<ProjectFiles>> {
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

/** The template's files over those of its runtime. Their READMEs are joined, the template's first. */
export async function projectFiles(
  template: TemplateDefinition,
  values: { name: string; admin: string },
): Promise<ProjectFiles> {
  const layers = await Promise.all([
    ...(template.runtime ? RUNTIME_LAYERS[template.runtime] : []).map((layer) =>
      readFolder(packagePath('plugins', 'templates', 'assets', 'runtime', layer)),
    ),
    ownFiles(template),
  ]);
  const files: ProjectFiles = Object.assign({}, ...layers);
  const readmes = layers.flatMap((layer) => layer[README] ?? []).reverse();
  if (readmes.length > 0) files[README] = readmes.join('\n');

  const fill = (text: string): string =>
    text.replaceAll('{{name}}', values.name).replaceAll('{{admin}}', values.admin);
  return Object.fromEntries(
    Object.entries(files)
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([file, text]) => [file, fill(text)]),
  );
}
