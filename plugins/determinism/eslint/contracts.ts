import path from 'node:path';
import { leavesFolder, relativePath, Workspace, type Folder } from '../../../core/index.js';
import { openProject } from '../../hotpocket/index.js';
import { openInput } from '../project/open.js';
import type { Project } from '../project/project.js';
import { flowRules } from '../rules/index.js';

/** A file as the editor has it, which may not be as it is saved. */
export interface OpenFile {
  file: string;
  text: string;
  cwd: string;
}

const workspace = new Workspace();

/** The nearest folder with a package.json, else the one that ESLint runs in, else the file's own. */
function rootOf(file: string, cwd: string): string {
  for (let dir = path.dirname(file); dir !== path.dirname(dir); dir = path.dirname(dir)) {
    if (workspace.kindOf(path.join(dir, 'package.json'))) return dir;
  }
  return leavesFolder(relativePath(cwd, file)) ? path.dirname(file) : cwd;
}

function withText(folder: Folder, name: string, text: string): Folder {
  const bytes = Buffer.from(text);
  return {
    location: folder.location,
    stat: (file) => (file === name ? { size: bytes.length } : folder.stat(file)),
    read: (file) => (file === name ? bytes : folder.read(file)),
    list: (under, listing) => folder.list(under, listing),
    onDisk: () => folder.onDisk(),
  };
}

/** The contracts that a file is part of, and its name in them. A client or a test is part of none. */
export async function contractsOf({
  file: given,
  text,
  cwd,
}: OpenFile): Promise<{ name: string; projects: Project[] }> {
  const file = path.resolve(cwd, given);
  const dir = rootOf(file, cwd);
  const name = relativePath(dir, file);
  const folder = withText(await workspace.open({ dir }), name, text);
  const open = (entry: string): Promise<Project> =>
    openInput({ dir, entry }, { open: async () => folder }, flowRules);

  const { isContract, contracts } = await openProject(
    folder,
    folder.list().includes(name) ? undefined : name,
  );
  const projects: Project[] = [];
  for (const { entry } of isContract ? contracts : []) {
    const project = await open(entry);
    const { modules, possible, usesLibrary } = project.model;
    if (usesLibrary && (modules.has(name) || possible.has(name))) projects.push(project);
  }
  return { name, projects };
}
