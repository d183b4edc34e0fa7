import { posix } from 'node:path';
import type { Node } from '@babel/types';
import { isCode, isRelative, runtimePartOf, type Resolution } from '../../../hotpocket/index.js';
import { canonicalModule } from '../catalogue.js';
import { patternOf, stringsOf } from '../domain/constants.js';
import { active, CLEAN, without, type Taint } from '../domain/taint.js';
import type { Thing } from '../domain/thing.js';
import { constant, hasHole, HOLE, joinAll, NULL, NUMBER, UNDEFINED } from '../domain/value.js';
import type { Value } from '../domain/value.js';
import type { Machine } from '../machine.js';
import { CONTRACT_LIBRARY } from '../models/hotpocket.js';
import { argumentAt, callOf, type Call } from '../models/model.js';
import { isInstallPath, locationOf, projectPathOf } from '../models/paths.js';
import { resolvedWith } from '../timing/promises.js';
import { callValue } from './calls.js';
import { Frame } from './frame.js';
import { isolated } from './jumps.js';
import { execute } from './statements.js';

const MAX_JSON_DEPTH = 6;
/**
 * The ways into the runtime's launcher, which runs code that is not in the project. The contract is
 * followed as it runs without one, and the summary says so.
 */
const LAUNCHER_DOORS = new Map([
  ['release/launcher.js', 'openLauncher'],
  ['release/prepare.js', 'prepare'],
]);

function fileOf(node: Node): string {
  return node.loc?.filename ?? '';
}

/** Loads the project's files as they are imported. CommonJS and ESM share one `exports` object. */
export class Modules {
  /** Local imports that name no file of the project. */
  readonly missing = new Map<Node, string>();
  hasLauncher = false;
  private readonly modules = new Map<string, Thing>();

  constructor(private readonly m: Machine) {}

  start(entry: string): void {
    const { program } = this.m.project.parse(entry);
    this.m.isLoading = true;
    isolated(this.m, () => this.load(entry, program));
    this.m.isLoading = false;
    this.m.scheduler.runDeferred();
  }

  /** The `module` object of the file that a node is in. */
  moduleOf(node: Node): Thing {
    return this.modules.get(fileOf(node)) ?? this.m.make('object', node);
  }

  exportsOf(module: Thing): Value {
    return module.fields?.get('exports')?.value ?? UNDEFINED;
  }

  exportedValues(): Value {
    const own = [...this.modules].filter(([file]) => !this.m.project.isInstalled(file));
    return joinAll(own.map(([, module]) => this.exportsOf(module)));
  }

  readImport(getter: Value, node: Node): Value {
    return callValue(this.m, getter, callOf(node, []));
  }

  /** `require(…)`, or with `isAsync`, `import(…)`. */
  require(call: Call, isAsync = false): Value {
    const specifier = argumentAt(call, 0);
    const loaded = joinAll(stringsOf(specifier).map((text) => this.import(text, call.node)));
    const value = loaded.tainted(without(active(specifier.taint), isInstallPath));
    return isAsync ? resolvedWith(this.m, value, call.node) : value;
  }

  import(text: string, node: Node): Value {
    const { m } = this;
    const absolute = text.startsWith('/') ? projectPathOf(m, text) : undefined;
    if (hasHole(text))
      return this.importAny(absolute ?? posix.join(posix.dirname(fileOf(node)), text), text, node);

    if (canonicalModule(text) === CONTRACT_LIBRARY) return m.external(CONTRACT_LIBRARY).value;
    const {
      file: path,
      installed = '',
      problem,
    }: Resolution = absolute
      ? { file: m.project.fileAt(absolute) }
      : m.project.resolve(text, fileOf(node));
    if (m.packages.areRead && m.project.isInstalled(installed)) {
      return m.packages.enter(node, () => this.load(installed, node));
    }
    // What a package cannot load is mostly optional, and no fault of the project.
    if (m.packages.holds(node)) return m.external(canonicalModule(text)).value;
    // Pasted source has a made-up name, which may be that of a file it imports.
    if (path !== undefined && path !== fileOf(node)) return this.load(path, node);
    if (!problem && !isRelative(text) && !text.startsWith('/'))
      return m.external(canonicalModule(text)).value;
    if (text.endsWith('.json')) return m.data(node, this.taintOfMissingData(text, node));
    // With no problem, a name that the model knows is a package's path, or holds only types.
    if (problem || !m.project.importOf(text, fileOf(node))) this.missing.set(node, text);
    return m.external(text).value;
  }

  /** Above the contract's own file lie the node's private files, unless a bundler came first. */
  private taintOfMissingData(text: string, node: Node): Taint {
    const { project, origins } = this.m;
    const file = fileOf(node);
    const isAbove = /^(\.\.)?\//.test(
      posix.join(text.startsWith('/') ? '' : posix.dirname(file), text),
    );
    const isWhole = project.entries.some((entry) =>
      /\.init\s*\(/.test(project.texts.get(entry) ?? ''),
    );
    if (!isAbove || !isWhole || text.endsWith('/package.json')) return CLEAN;
    return origins.hazard('uncertain-path', node, `The import of ${text}`);
  }

  /** A computed import may be any file that fits what is known of its name. */
  private importAny(path: string, text: string, node: Node): Value {
    const { m } = this;
    if (m.packages.holds(node)) return m.data(node);
    const pattern = patternOf(path);
    const fits = (file: string): boolean =>
      pattern.test(file) || pattern.test(file.replace(/\.\w+$/, ''));
    const files = text.startsWith(HOLE) ? [] : [...m.project.texts.keys()].filter(fits);
    if (!text.startsWith(HOLE) && m.project.leftOut.some(fits)) this.missing.set(node, text);
    if (files.length > 0) return joinAll(files.map((file) => this.load(file, node)));
    if (!m.origins.isSweeping && !text.endsWith('.json'))
      m.blindSpots.set(node, 'A computed import');
    return m.data(node);
  }

  private load(path: string, importer: Node): Value {
    const { m } = this;
    let module = this.modules.get(path);
    if (module) return this.exportsOf(module);

    module = m.make('object', importer);
    this.modules.set(path, module);
    if (!isCode(path) && !m.project.entries.includes(path)) {
      return module.define('exports', this.json(m.project.textAt(path), importer)).value;
    }
    const door = LAUNCHER_DOORS.get(runtimePartOf(m.project.model, path) ?? '');
    if (door) {
      this.hasLauncher = true;
      const exported = m.make('object', importer);
      const doNothing = m.native(importer, () => UNDEFINED);
      exported.define(door, doNothing);
      return module.define('exports', exported.value).value;
    }
    for (const key of ['filename', 'path']) {
      const get = m.native(importer, (_, { node }) => locationOf(m, node, `module.${key}`));
      module.define(key, UNDEFINED).accessor = { get };
    }
    module.define('require', m.external('require').value);
    const { program } = m.project.parse(path);
    const frame = new Frame(program, undefined, m.store.now);
    frame.self = module.define('exports', m.make('object', program).value).value;
    const exit = (frame.exit = m.store.open());
    execute(m, program, frame);
    m.store.close(exit);
    return this.exportsOf(module);
  }

  private json(text: string, site: Node): Value {
    const { m } = this;
    const convert = (item: unknown, depth: number): Value => {
      if (typeof item === 'string' || typeof item === 'boolean') return constant(item);
      if (typeof item === 'number') return NUMBER;
      if (typeof item !== 'object' || item === null) return NULL;
      if (depth > MAX_JSON_DEPTH || Array.isArray(item)) return m.data(site);
      const object = m.make('object', site);
      object.isOpen = true;
      // A setting may be changed before deployment, so it never rules a branch out.
      for (const [key, inner] of Object.entries(item)) {
        const value = convert(inner, depth + 1);
        object.define(key, value.withConstants(value.constants, typeof inner !== 'string'));
      }
      return object.value;
    };
    try {
      return convert(JSON.parse(text), 0);
    } catch {
      return m.data(site);
    }
  }
}
