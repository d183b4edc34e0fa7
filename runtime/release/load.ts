// Runs a bundle's code, from memory.
import { createRequire, isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { OVERRIDE_FILE } from '../config.js';
import { ENTRY, isScript, type Files } from './bundle.js';
import { LAUNCHER, receptions, type Program, type Reception } from './program.js';

type Compiled = (...values: unknown[]) => void;

const ENDINGS = ['', '.js', '.json', '/index.js'];

export function compile(name: string, script: Buffer): Compiled {
  const source = `${script.toString().replace(/^\uFEFF?#!/, '//')}\n//# sourceURL=release/${name}`;
  return new Function('exports', 'require', 'module', '__filename', '__dirname', source) as never;
}

/** Its files see the state as their folder, as those of the deployment do. */
function runEntry(files: Files): void {
  const home = process.cwd();
  const requireOutside = createRequire(posix.join(home, ENTRY));
  const modules = new Map<string, { exports: unknown }>();

  function requireFrom(folder: string, request: string): unknown {
    if (isBuiltin(request)) return requireOutside(request);
    const isPath = /^\.{0,2}\//.test(request);
    const base = posix.relative(home, posix.resolve(folder, request));
    const name = ENDINGS.map((ending) => base + ending).find((each) => files.has(each));
    if (isPath && name !== undefined) return run(name);
    const missing = new Error(`The bundle does not hold "${request}".`);
    throw Object.assign(missing, { code: 'MODULE_NOT_FOUND' });
  }

  function run(name: string): unknown {
    const known = modules.get(name);
    if (known) return known.exports;
    const module = { exports: {} as unknown };
    modules.set(name, module);
    const file = posix.join(home, name);
    const folder = posix.dirname(file);
    const bytes = files.get(name) as Buffer;
    if (name.endsWith('.json')) module.exports = JSON.parse(bytes.toString().trim());
    else if (!isScript(name)) module.exports = requireOutside(file);
    else {
      const require = (request: string): unknown => requireFrom(folder, request);
      const loader = Object.assign(require, { cache: {}, main: {} });
      compile(name, bytes).call(module.exports, module.exports, loader, module, file, folder);
    }
    return module.exports;
  }

  run(ENTRY);
}

/** Undefined if the bundle hands no contract over. */
export function load(files: Files): Program | undefined {
  const reception: Reception = { override: files.get(OVERRIDE_FILE) ?? null };
  receptions[LAUNCHER] = reception;
  try {
    runEntry(files);
  } finally {
    receptions[LAUNCHER] = undefined;
  }
  return reception.program;
}
