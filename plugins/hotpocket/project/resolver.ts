import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import type { BuildContext, PluginBuild } from 'esbuild';
import { plainPath, type OnDisk } from '../../../core/index.js';
import type { Build } from './build.js';
import {
  isContractLibrary,
  isDependency,
  isRelative,
  isUnder,
  packageNameOf,
  pathFrom,
  spellingsOf,
} from './paths.js';
import { remembering, type Reader } from './reader.js';
import type { ImportSite } from './scan.js';
import type { Tsconfigs } from './tsconfig.js';

const JAVASCRIPT = ['.js', '.mjs', '.cjs', '.jsx'];
const TYPESCRIPT = ['.ts', '.mts', '.cts', '.tsx'];
const DECLARES_VALUE =
  /^export (declare |default |abstract )*(function|class|const(?! enum)|let|var)\b/m;
const PACKAGE_NAME = /^(@[\w-][\w.-]*\/)?\w[\w.-]*$/;

/** Where an import leads. With no field set, it is a package or a part of Node. */
export interface Resolution {
  /** The project's own file. With a `problem`, it is only the likeliest one. */
  file?: string;
  /** The file of an installed package. */
  installed?: string;
  /** Why it cannot be followed, as the end of a sentence about it. */
  problem?: string;
}

/** Follows imports as the package's own build would. */
export class Resolver {
  private context: Promise<{ context: BuildContext; resolve?: PluginBuild['resolve'] }> | undefined;
  private readonly known = new Map<string, Promise<Resolution>>();

  constructor(
    private readonly build: Build,
    private readonly reader: Reader,
    private readonly tsconfigs: Tsconfigs,
    private readonly disk: () => OnDisk,
  ) {}

  resolve(site: ImportSite, importer: string): Promise<Resolution> {
    const folder = posix.dirname(importer);
    const key = [folder, site.specifier, site.isRequire].join('\0');
    const resolution = this.known.get(key) ?? this.find(site, folder);
    this.known.set(key, resolution);
    return resolution;
  }

  async close(): Promise<void> {
    await (await this.context?.catch(() => undefined))?.context.dispose();
  }

  private async find({ specifier, isRequire }: ImportSite, folder: string): Promise<Resolution> {
    if (isBuiltin(specifier) || specifier.startsWith('node:')) return {};
    const isLibrary = isContractLibrary(specifier);
    if (isLibrary && !isRelative(specifier)) return {};
    const local = this.localPath(specifier, folder);
    const found = await this.ask(specifier, folder, isRequire);
    const own =
      local !== undefined && (found === undefined || isDependency(found))
        ? await this.askLocal(specifier, local, isRequire)
        : undefined;
    const file = own ?? found;
    if (file?.match(/\.d\.[cm]?ts$/)) {
      const lacksCode =
        !isDependency(file) && !isLibrary && DECLARES_VALUE.test(this.reader.text(file));
      return lacksCode ? { problem: `is only declared, in ${file}, and has no code` } : {};
    }
    if (file !== undefined) return isDependency(file) ? { installed: file } : { file };
    if (isLibrary) return {};
    if (local !== undefined || /^(\/|[a-z]:\/|file:)/i.test(specifier))
      return { problem: 'names no file' };
    return this.judgeBareName(specifier, folder);
  }

  /** The path that a relative import, a bundler's alias or a package of the workspace stands for. */
  private localPath(specifier: string, folder: string): string | undefined {
    if (isRelative(specifier)) return plainPath(posix.join(folder, specifier));
    const alias = [
      ...this.build.steps.flatMap(({ aliases }) => aliases),
      ...this.workspacePackages(packageNameOf(specifier)).map((to) => ({
        name: packageNameOf(specifier),
        to,
      })),
    ].find(({ name }) => specifier === name || specifier.startsWith(`${name}/`));
    return alias && posix.join(alias.to, specifier.slice(alias.name.length), '.');
  }

  private async askLocal(
    specifier: string,
    local: string,
    isRequire: boolean,
  ): Promise<string | undefined> {
    // From inside a package, its own name goes through its `exports`.
    const [home] = isRelative(specifier) ? [] : this.workspacePackages(packageNameOf(specifier));
    const exported = home === undefined ? undefined : await this.ask(specifier, home, isRequire);
    if (exported !== undefined && !isDependency(exported)) return exported;
    return (
      (await this.ask(`./${posix.basename(local)}`, posix.dirname(local), isRequire)) ??
      this.reader.fileAt(local) ??
      this.unbuiltSource(home ?? local, local)
    );
  }

  /** The source of a file that a package's tsc has not written yet. */
  private unbuiltSource(home: string, local: string): string | undefined {
    const { outDir, rootDir = posix.join(home, 'src') } =
      this.tsconfigs.at(posix.join(home, 'tsconfig.json')) ?? {};
    const main = this.reader.manifestOf(home)?.main;
    const built = local === home && typeof main === 'string' ? posix.join(home, main) : local;
    if (outDir === undefined || !isUnder(outDir, built)) return undefined;
    return this.reader.fileAt(posix.join(rootDir, pathFrom(outDir, built)));
  }

  /** Where a package of this name lies in the project, whether or not npm has linked it. */
  private readonly workspacePackages = remembering((name): string[] => {
    const { reader } = this;
    const folders = reader.foldersFrom(this.build.root);
    const { range, owner = '.' } = reader.declared(name, this.build.root);
    const linked = /^(?:file|link):(.*)(?<!\.tgz|\.tar\.gz)$/.exec(range ?? '')?.[1];
    if (linked) return [plainPath(posix.join(owner, linked))];
    const top = folders.find(
      (folder) =>
        reader.manifestOf(folder)?.workspaces ||
        reader.has(posix.join(folder, 'pnpm-workspace.yaml')),
    );
    if (top === undefined && !range?.startsWith('workspace:')) return [];
    return reader
      .list(top ?? '.')
      .filter((file) => posix.basename(file) === 'package.json' && reader.json(file)?.name === name)
      .map(posix.dirname);
  });

  /** A name that leads nowhere is a package that is not installed, unless it must be an alias. */
  private judgeBareName(specifier: string, folder: string): Resolution {
    const { reader } = this;
    const name = packageNameOf(specifier);
    const { range } = reader.declared(name, folder);
    const folders = reader.foldersFrom(folder).filter((each) => !each.startsWith('..'));
    const hasWorkspaces = reader
      .foldersFrom(folder)
      .some((each) => reader.manifestOf(each)?.workspaces);
    if (range?.startsWith('workspace:') || (range === '*' && hasWorkspaces)) {
      return { problem: 'is a package of the workspace that is not among the files' };
    }
    if (range !== undefined) return {};

    const { aliases = [], baseUrl } = this.tsconfigs.above(folder) ?? {};
    const isMapped =
      aliases.some(
        (key) =>
          key === specifier ||
          (/^[^*]+\*/.test(key) && specifier.startsWith(key.split('*')[0] ?? '')),
      ) ||
      (baseUrl !== undefined && reader.list(posix.join(baseUrl, name)).length > 0);
    if (isMapped) return { problem: 'is an alias of tsconfig.json that leads to no file' };

    const isAlias = !PACKAGE_NAME.test(name);
    const listsPackages = folders.some((each) => reader.manifestOf(each)?.dependencies);
    const stems =
      isAlias || listsPackages || specifier.includes('/')
        ? [specifier.replace(/^[@~#$]\/?/, ''), specifier.replace(/^[@~#$][^/]*\//, '')]
        : [];
    const file = stems
      .flatMap((stem) => folders.flatMap((each) => spellingsOf(posix.join(each, stem))))
      .find((candidate) => reader.has(candidate));
    const isUndeclared = (name.startsWith('@') || baseUrl !== undefined) && listsPackages;
    if (file === undefined && !isAlias && !isUndeclared) return {};
    return {
      file,
      problem: 'is no dependency in package.json, and no alias of the build leads to a file for it',
    };
  }

  private async ask(
    specifier: string,
    folder: string,
    isRequire: boolean,
  ): Promise<string | undefined> {
    const { reader } = this;
    // One file that came alone can import nothing else.
    if (!reader.folder.location && reader.folder.list('.', { everything: true }).length === 1)
      return undefined;
    const { resolve } = await (this.context ??= this.start());
    const { locate, pathOf } = this.disk();
    const kind = isRequire ? 'require-call' : 'import-statement';
    const result = await resolve?.(specifier, { resolveDir: locate(folder), kind });
    const file = result?.path && !result.external ? pathOf(result.path) : undefined;
    return file !== undefined && reader.has(file) ? file : undefined;
  }

  private async start(): Promise<{ context: BuildContext; resolve?: PluginBuild['resolve'] }> {
    const { steps } = this.build;
    const prefersTypeScript = steps.some(({ tool }) =>
      /^(esbuild|tsc|tsup|bun|script)$/.test(tool),
    );
    const tsconfig = steps
      .map((step) => step.tsconfig)
      .find((file) => file && this.reader.has(file));
    let resolve: PluginBuild['resolve'] | undefined;
    const context = await (
      await import('esbuild')
    ).context({
      bundle: true,
      write: false,
      platform: 'node',
      logLevel: 'silent',
      tsconfig: tsconfig && this.disk().locate(tsconfig),
      resolveExtensions: [
        ...(prefersTypeScript ? [...TYPESCRIPT, ...JAVASCRIPT] : [...JAVASCRIPT, ...TYPESCRIPT]),
        ...['.json', '.node', '.d.ts'],
      ],
      plugins: [{ name: 'resolver', setup: (build) => void (resolve = build.resolve) }],
    });
    return { context, resolve };
  }
}
