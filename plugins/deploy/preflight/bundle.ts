import { isBuiltin } from 'node:module';
import path from 'node:path';
import { clip } from '../../../core/index.js';
import { placeAt, wholeFile, type Finding, type Place } from '../../hotpocket/index.js';
import { readModule, type Import, type ModuleInfo } from './imports.js';
import {
  inState,
  isScript,
  manifestOf,
  resolveScript,
  stateFiles,
  textOf,
  type Project,
} from './project.js';

const MAX_SCRIPT_CHARACTERS = 8 * 1024 * 1024;
const MAX_MISSING_PER_FILE = 10;
const CONTRACT_LIBRARY = 'hotpocket-nodejs-contract';

const packageOf = (specifier: string): string => /^(@[^/]*\/)?[^/]*/.exec(specifier)?.[0] ?? '';

function isShipped(project: Project, specifier: string): boolean {
  const folder = inState(project, `node_modules/${packageOf(specifier)}/`);
  return project.files.has(`${folder}package.json`) || project.files.has(`${folder}index.js`);
}

function isMissing(project: Project, from: string, { specifier, isStub }: Import): boolean {
  if (isBuiltin(specifier) || specifier.startsWith('node:')) return false;
  if (isStub) {
    // Libraries leave stubs for optional packages too. Those that the project asks for matter.
    const wanted = [CONTRACT_LIBRARY, ...Object.keys(manifestOf(project, '.').dependencies ?? {})];
    if (!wanted.includes(packageOf(specifier))) return false;
  }
  return specifier.startsWith('.')
    ? !resolveScript(project, path.posix.join(from, '..', specifier))
    : !isShipped(project, specifier);
}

const unbundled = (place: Place, { specifier, isStub }: Import): Finding => ({
  ...place,
  rule: 'unbundled',
  severity: 'high',
  why: `"${clip(specifier)}" is loaded at run time but is not uploaded, and nodes install nothing.`,
  fix: isStub
    ? 'The bundler could not find it: run npm install, then build again.'
    : 'Deploy a bundle: npx ncc build src/index.js -o dist.',
});

const esm = (place: Place, cause: string): Finding => ({
  ...place,
  rule: 'esm-bundle',
  severity: 'high',
  why: `${cause} The contract library needs CommonJS, so a contract that uses it would crash at start.`,
  fix: 'Remove "type": "module" from package.json, delete any package.json that the last build left beside the bundle, and build again.',
});

function unreadable(file: string, text: string, error?: unknown): Finding {
  if (error instanceof SyntaxError && 'pos' in error && typeof error.pos === 'number') {
    return {
      ...placeAt(file, text, error.pos, clip(error.message)),
      rule: 'bundle-syntax',
      severity: 'high',
      why: 'This is not valid JavaScript, so Node would stop before running any of it.',
      fix: 'Build again, and deploy what the bundler wrote.',
    };
  }
  return {
    ...wholeFile(file),
    rule: 'bundle-not-checked',
    severity: 'medium',
    why: 'This script was not checked: it is empty, over 8 MB, or nested too deeply.',
    fix: 'Make sure that the build succeeded, and run it with hpdevkit before you lease.',
  };
}

function parseScript(file: string, text: string): ModuleInfo | Finding {
  if (text.trim() === '' || text.length > MAX_SCRIPT_CHARACTERS) return unreadable(file, text);
  try {
    return readModule(text);
  } catch (error) {
    return unreadable(file, text, error);
  }
}

function checkFormat(project: Project, script: string, { esmOffset }: ModuleInfo): Finding[] {
  const isDeclared =
    script.endsWith('.js') && manifestOf(project, project.stateDir).type === 'module';
  const runsAsModule = isDeclared || script.endsWith('.mjs');
  if (esmOffset === undefined) {
    const declaration = wholeFile(isDeclared ? inState(project, 'package.json') : script);
    return runsAsModule ? [esm(declaration, 'Node would load the bundle as an ES module.')] : [];
  }
  // A true ES module can import the library, as long as that is not bundled into it.
  if (runsAsModule && isShipped(project, CONTRACT_LIBRARY)) return [];
  const place = placeAt(script, textOf(project, script) ?? '', esmOffset, 'ES module syntax');
  return [esm(place, 'The script that is deployed is an ES module.')];
}

const nativeAddon = (file: string): Finding => ({
  ...wholeFile(file),
  rule: 'native-addon',
  severity: 'low',
  why: 'A native addon runs only on the kind of system that it was built for.',
  fix: 'Build on Linux x64 for Node 20 and the glibc of Ubuntu 20.04, and try it with hpdevkit.',
});

/** Follows the script and the files that it loads. */
export function checkBundle(project: Project, script: string): Finding[] {
  const findings = stateFiles(project)
    .filter((file) => file.endsWith('.node'))
    .map(nativeAddon);
  const reached = new Set([script]);
  for (const file of reached) {
    const text = textOf(project, file) ?? '';
    const module = parseScript(file, text);
    if ('rule' in module) {
      findings.push(module);
      continue;
    }
    if (file === script) findings.push(...checkFormat(project, script, module));
    const missing = module.imports.filter((load) => isMissing(project, file, load));
    for (const load of missing.slice(0, MAX_MISSING_PER_FILE)) {
      findings.push(unbundled(placeAt(file, text, load.offset, clip(load.specifier)), load));
    }
    for (const { specifier } of module.imports.filter((load) => load.specifier.startsWith('.'))) {
      const next = resolveScript(project, path.posix.join(file, '..', specifier));
      if (next && isScript(next)) reached.add(next);
    }
  }
  return findings;
}

/** Before there is a bundle: ncc writes an ES module if the package says that it is one. */
export function checkBuildSettings(project: Project): Finding[] {
  const { type, scripts } = manifestOf(project, '.');
  const usesNcc = /\bncc build\b(?![^"]*\.c[jt]s\b)/.test(JSON.stringify(scripts ?? {}));
  if (type !== 'module' || !usesNcc) return [];
  const text = textOf(project, 'package.json') ?? '';
  const offset = Math.max(0, text.search(/"type"\s*:\s*"module"/));
  const place = placeAt('package.json', text, offset, '"type": "module"');
  return [esm(place, 'This makes ncc write an ES module.')];
}
