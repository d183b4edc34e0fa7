import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { packagePath } from '../../../core/index.js';
import { findPackagePaths } from '../project/module-folders.js';
import { readAsset } from './boot-script.js';
import { NodeFolder } from './node-folder.js';

const LIBRARY = 'hotpocket-nodejs-contract';

/** The paths that lie in no other one of the list. */
function outermost(paths: readonly string[]): string[] {
  const all = new Set(paths);
  const isCovered = (file: string): boolean => {
    const parent = path.dirname(file);
    return parent !== file && (all.has(parent) || isCovered(parent));
  };
  return [...all].filter((file) => !isCovered(file));
}

function ownLibrary(): string {
  return path.dirname(createRequire(packagePath('package.json')).resolve(LIBRARY));
}

const hasEnded = (child: ChildProcess): boolean =>
  child.pid === undefined || child.exitCode !== null || child.signalCode !== null;

const knows = (flag: string): boolean => process.allowedNodeEnvironmentFlags.has(flag);

export interface SandboxedOptions extends SpawnOptions {
  /** Folders that it may write to. */
  writable?: readonly string[];
  /** Folders that it may read, beside the workspace and the packages. */
  readable?: readonly string[];
  /** For Node. A permission that this version does not know is one that it does not withhold. */
  flags?: readonly string[];
  /** For the script. */
  args?: readonly string[];
}

/** The temporary folder of one cluster and its processes. Neither outlives it. */
export class Workspace {
  readonly root = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), 'evernode-sim-')));
  /** What a node may read. */
  private readonly readable: string[];
  private readonly nodesFolder: string;
  private readonly children = new Set<ChildProcess>();
  private readonly janitor: ChildProcess;
  private closing?: Promise<void>;

  /** `lent` are the folders of packages that stand in for any that the project has not installed. */
  constructor(moduleFolders: readonly string[], lent: readonly string[] = []) {
    // In a session of its own, so that Ctrl-C does not reach it.
    this.janitor = spawn(process.execPath, ['-e', readAsset('janitor.js'), this.root], {
      stdio: ['pipe', 'ignore', 'ignore'],
      env: {},
      cwd: tmpdir(),
      detached: true,
      windowsHide: true,
    });
    this.janitor.on('error', () => undefined).unref();
    this.janitor.stdin?.on('error', () => undefined);

    // Stops Node from taking its module type from a package.json above the temporary folder.
    fs.writeFileSync(path.join(this.root, 'package.json'), '{}');
    this.nodesFolder = this.linkPackages(moduleFolders);
    for (const folder of lent)
      fs.symlinkSync(
        folder,
        path.join(this.root, 'node_modules', path.basename(folder)),
        'junction',
      );
    // What a lent package requires lies beside it.
    const searched = [...moduleFolders, ...new Set(lent.map((folder) => path.dirname(folder)))];
    this.readable = outermost([this.root, ownLibrary(), ...findPackagePaths(searched)]);
  }

  addNode(installPath: string): NodeFolder {
    const home = path.join(this.nodesFolder, installPath);
    return new NodeFolder(path.join(home, 'contract_fs', 'mnt', 'rw'), path.join(home, 'tmp'));
  }

  /** Names a folder from which Node finds the project's packages. */
  addFolder(name: string): string {
    return path.join(this.nodesFolder, name);
  }

  /** Opens a file that holds `content` and has no name. The caller closes it. */
  openUnnamed(content: string | Buffer): number {
    const file = path.join(this.root, 'handover');
    fs.writeFileSync(file, content);
    const fd = fs.openSync(file, 'r');
    fs.unlinkSync(file);
    return fd;
  }

  /** Starts Node on a script, under its permission model and with an empty environment. */
  spawn(script: string, options: SandboxedOptions): ChildProcess {
    const { writable = [], readable = [], flags = [], args: scriptArgs = [], ...rest } = options;
    const args = [
      knows('--permission') ? '--permission' : '--experimental-permission',
      ...outermost([...this.readable, ...readable]).map((name) => `--allow-fs-read=${name}`),
      ...writable.map((name) => `--allow-fs-write=${name}`),
      ...flags.filter((flag) => !flag.startsWith('--allow-') || knows(flag)),
      '--no-warnings',
      script,
      ...scriptArgs,
    ];
    const child = spawn(process.execPath, args, {
      cwd: this.root,
      env: {},
      windowsHide: true,
      ...rest,
    });
    if (child.pid === undefined) return child;
    this.children.add(child);
    this.janitor.stdin?.write(`+${child.pid}\n`);
    return child.once('exit', () => {
      this.children.delete(child);
      this.janitor.stdin?.write(`-${child.pid}\n`);
    });
  }

  close(): Promise<void> {
    const end = async (child: ChildProcess): Promise<void> => {
      if (hasEnded(child)) return;
      child.ref();
      child.kill('SIGKILL');
      await once(child, 'exit');
    };
    return (this.closing ??= (async () => {
      // A last report can make a dying child idle, and then nothing else keeps the program alive.
      this.janitor.ref();
      await Promise.all([...this.children].map(end));
      fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
      await end(this.janitor);
    })());
  }

  /**
   * Gives each module folder a level of its own above the nodes, so that Node's usual lookup finds
   * them in order, for `require` and `import` alike. Our copy of the library is the last resort.
   */
  private linkPackages(moduleFolders: readonly string[]): string {
    let level = this.root;
    fs.mkdirSync(path.join(level, 'node_modules'));
    fs.symlinkSync(ownLibrary(), path.join(level, 'node_modules', LIBRARY), 'junction');
    for (const folder of moduleFolders.toReversed()) {
      level = path.join(level, 'm');
      fs.mkdirSync(level);
      fs.symlinkSync(folder, path.join(level, 'node_modules'), 'junction');
    }
    return level;
  }
}
