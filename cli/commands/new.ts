import { lstatSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { KernelError, messageOf } from '../../core/errors.js';
import type { AddCommand } from '../runtime.js';

const HELP = `
Examples:
  evernode-mcp call list_templates        what each template does
  evernode-mcp new blank my-contract
  evernode-mcp new escrow my-escrow --admin ed<64 hex digits>

The folder may exist already. If any file is in the way, nothing is written.
Exit codes: 0 written, 2 not written.`;

interface Project {
  template: string;
  files: Record<string, string>;
  notes: string[];
}

const exists = (location: string): boolean => !!lstatSync(location, { throwIfNoEntry: false });
const isFolder = (location: string): boolean =>
  statSync(location, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** The first of `location` and its parents that is something other than a folder. */
function nonFolderAt(location: string): string | undefined {
  const parent = path.dirname(location);
  if (parent === location) return undefined;
  return nonFolderAt(parent) ?? (exists(location) && !isFolder(location) ? location : undefined);
}

/** The file, or the parent that is not a folder, that stands where `file` would go. */
function obstacleTo(folder: string, file: string): string | undefined {
  const location = path.join(folder, file);
  return nonFolderAt(path.dirname(location)) ?? (exists(location) ? location : undefined);
}

function writeProject(folder: string, files: Project['files']): void {
  const obstacles = new Set(Object.keys(files).flatMap((file) => obstacleTo(folder, file) ?? []));
  if (obstacles.size > 0) {
    const [first] = obstacles;
    const others = obstacles.size > 1 ? `, and so do ${obstacles.size - 1} more` : '';
    throw new KernelError('FILE_EXISTS', `${first} exists already${others}. Nothing was written.`, {
      hint: 'Choose a new or an empty folder.',
    });
  }
  for (const [file, text] of Object.entries(files)) {
    const location = path.join(folder, file);
    try {
      mkdirSync(path.dirname(location), { recursive: true });
      writeFileSync(location, text, { flag: 'wx' });
    } catch (error) {
      throw new KernelError('FILE_UNWRITABLE', `Could not write ${location}: ${messageOf(error)}`, {
        hint: 'Choose a folder that you may write to.',
      });
    }
  }
}

export const addNew: AddCommand = (program, runtime) => {
  program
    .command('new')
    .description('write a HotPocket project from a template; never overwrites')
    .argument('<template>', 'such as blank, escrow or voting')
    .argument('<dir>', 'the folder to write it in')
    .option('--name <name>', "the project's name (default: the folder's)")
    .option('--admin <key>', "the admin's HotPocket public key")
    .addHelpText('after', HELP)
    .action(async (template: string, dir: string, flags: { name?: string; admin?: string }) => {
      const { tools } = await runtime.boot();
      const name = flags.name ?? path.basename(path.resolve(dir));
      const args = { template, name, admin: flags.admin };
      const project = await tools.call<Project>('generate_contract', args);
      writeProject(dir, project.files);
      const count = Object.keys(project.files).length;
      runtime.print(`Wrote ${count} files of the ${project.template} template to ${dir}.`);
      for (const note of project.notes) runtime.print(`- ${note}`);
      runtime.print('Next, in that folder: npm install, npm test, evernode-mcp check .');
    });
};
