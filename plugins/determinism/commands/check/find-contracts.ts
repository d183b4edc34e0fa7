import path from 'node:path';
import { KernelError, leavesFolder, relativePath, type Workspace } from '../../../../core/index.js';
import {
  isBundlerOutput,
  isCode,
  openProject,
  ProjectError,
  type Project,
} from '../../../hotpocket/index.js';

/** One thing to check. */
export interface Target {
  /** The absolute path of its package, or else of its folder. */
  dir: string;
  /** Relative to `dir`. Undefined in a folder that has no contract: all its files are checked. */
  entry: string | undefined;
  /** `project` adds the deployment checks, and `fragment` leaves out the contract API's. */
  scope: 'project' | 'contract' | 'fragment';
}

const HINT = 'Name JavaScript or TypeScript files, or the folder of a project.';

function targetOf(
  { folder }: Project,
  { entry, root }: { entry: string; root: string },
  scope: Target['scope'],
): Target {
  const dir = path.resolve(folder.location ?? '', root);
  return { dir, entry: relativePath(dir, path.resolve(folder.location ?? '', entry)), scope };
}

export class ContractFinder {
  constructor(private readonly workspace: Workspace) {}

  /** One target for each contract that the paths name, hold or belong to. */
  async find(paths: readonly string[]): Promise<Target[]> {
    const given = paths.map((each) => this.checked(each));
    const folders = given.filter((each) => this.workspace.kindOf(each) === 'folder');
    const targets: Target[] = [];
    for (const folder of folders) targets.push(...(await this.inFolder(folder)));
    targets.push(...(await this.aroundFiles(given.filter((each) => !folders.includes(each)))));
    const keys = targets.map(({ dir, entry = '' }) => path.resolve(dir, entry));
    return targets.filter((_, at) => keys.indexOf(keys[at] ?? '') === at);
  }

  private checked(given: string): string {
    const kind = this.workspace.kindOf(given);
    const location = this.workspace.admit(given);
    if (!kind)
      throw new KernelError('NOT_FOUND', `No file or folder is at "${given}".`, { hint: HINT });
    if (kind === 'folder' || isCode(location)) return location;
    if (path.basename(location) === 'package.json') return path.dirname(location);
    throw new ProjectError('NO_SOURCE', `"${given}" is not JavaScript or TypeScript.`, {
      hint: HINT,
    });
  }

  private async open(dir: string, entry?: string): Promise<Project> {
    return openProject(await this.workspace.open({ dir }), entry);
  }

  private async inFolder(dir: string): Promise<Target[]> {
    const project = await this.open(dir);
    const { entries, isContract, contracts } = project;
    if (entries.every((file) => project.isOutput(file) && isBundlerOutput(project.text(file)))) {
      throw new ProjectError(
        'NO_SOURCE',
        `${dir} holds no JavaScript or TypeScript source, only a bundle.`,
        {
          hint: 'Check the folder that it was built from, or name the file to check it as it is.',
        },
      );
    }
    if (!isContract && entries.length > 1) return [{ dir, entry: undefined, scope: 'project' }];
    const inside = contracts.filter(({ entry }) => !leavesFolder(entry));
    return (inside.length > 0 ? inside : contracts).map((each) =>
      targetOf(project, each, leavesFolder(each.root) ? 'contract' : 'project'),
    );
  }

  /** Leaves out each file that another one imports, as after `check src/*.js`. */
  private async aroundFiles(files: readonly string[]): Promise<Target[]> {
    const projects = new Map<string, Project>();
    for (const file of files)
      projects.set(file, await this.open(path.dirname(file), path.basename(file)));
    const imports = (from: string, to: string): boolean =>
      projects.get(from)?.modules.has(relativePath(path.dirname(from), to)) ?? false;
    const targets: Target[] = [];
    for (const [file, project] of projects) {
      const isTopmost = files.every((other) => !imports(other, file) || imports(file, other));
      if (isTopmost) targets.push(...(await this.aroundFile(file, project)));
    }
    return targets;
  }

  /** A file that a contract imports is judged as part of it, since its callers decide the verdict. */
  private async aroundFile(file: string, alone: Project): Promise<Target[]> {
    const [dir, name] = [path.dirname(file), path.basename(file)];
    const whole = alone.libraryRange() === undefined ? undefined : await this.open(dir);
    const owners: Target[] = [];
    for (const contract of whole?.isContract ? whole.contracts : []) {
      const { modules, possible } = await this.open(dir, contract.entry);
      if (modules.has(name) || possible.has(name))
        owners.push(targetOf(alone, contract, 'contract'));
    }
    if (owners.length > 0) return owners;
    return [
      targetOf(
        alone,
        { entry: name, root: alone.root },
        alone.usesLibrary ? 'contract' : 'fragment',
      ),
    ];
  }
}
