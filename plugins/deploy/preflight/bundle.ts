import { isBuiltin } from 'node:module';
import path from 'node:path';
import { clip } from '../../../core/index.js';
import {
  CONTRACT_LIBRARY,
  packageNameOf,
  placeAt,
  wholeFile,
  type Finding,
  type Place,
  type Project,
} from '../../hotpocket/index.js';
import { readModule, type Import, type ModuleInfo } from './imports.js';
import {
  inState,
  isInState,
  isScript,
  manifestOf,
  resolveScript,
  stateFiles,
  textOf,
  type Upload,
} from './project.js';

const MAX_SCRIPT_CHARACTERS = 8 * 1024 * 1024;
const MAX_MISSING_PER_FILE = 10;

function isShipped(project: Upload, specifier: string): boolean {
  const folder = inState(project, `node_modules/${packageNameOf(specifier)}/`);
  return project.files.has(`${folder}package.json`) || project.files.has(`${folder}index.js`);
}

/** The packages that the contract itself asks for: in package.json, or in its own code. */
function wantedPackages(project: Upload, source?: Project): Set<string> {
  const imports = [...(source?.modules.values() ?? [])]
    .filter(({ file }) => !isInState(project, file))
    .flatMap((module) => module.imports);
  return new Set([
    CONTRACT_LIBRARY,
    ...Object.keys(manifestOf(project, project.root).dependencies ?? {}),
    ...imports.flatMap(({ specifier, isComputed }) =>
      isComputed || specifier.startsWith('.') ? [] : packageNameOf(specifier),
    ),
  ]);
}

function isMissing(project: Upload, from: string, { specifier }: Import): boolean {
  if (isBuiltin(specifier) || specifier.startsWith('node:')) return false;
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
    ? 'The bundler could not find it: list it in package.json, run npm install, then build again.'
    : 'Deploy a bundle: npx ncc build src/index.js -o dist.',
});

const BUILD_COMMONJS =
  'Build CommonJS: remove "type": "module" from package.json (esbuild: use --format=cjs), delete any package.json that the last build left beside the bundle, and build again.';

const esm = (place: Place, why: string, fix = BUILD_COMMONJS): Finding => ({
  ...place,
  rule: 'esm-bundle',
  severity: 'high',
  why,
  fix,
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

/** Only a package.json that is uploaded counts: the nearest one. */
function loadsAsModule(project: Upload, file: string): boolean {
  if (!file.endsWith('.js')) return file.endsWith('.mjs');
  let folder = path.posix.dirname(file);
  const hasManifest = (): boolean => project.files.has(path.posix.join(folder, 'package.json'));
  while (folder !== project.stateDir && folder !== '.' && !hasManifest()) {
    folder = path.posix.dirname(folder);
  }
  return manifestOf(project, folder).type === 'module';
}

/** Why Node would refuse to load a file that is there, and the fix. */
function refusalOf(project: Upload, from: string, load: Import): [string, string] | undefined {
  const named = path.posix.join(from, '..', load.specifier);
  const file = load.specifier.startsWith('.') && resolveScript(project, named);
  if (!file) return undefined;
  if (load.isRequire) {
    if (!loadsAsModule(project, file)) return undefined;
    return ['Node 20 cannot require() an ES module before 20.19.', 'Use import, or a bundle.'];
  }
  if (file !== named) {
    return ['An import adds no extension and opens no folder.', `Name ${clip(file)} in full.`];
  }
  if (!file.endsWith('.json') || load.hasAttributes) return undefined;
  return ['Node imports JSON only if it is told to.', 'Add with { type: "json" } to the import.'];
}

/** Finds where Node 20 would stop at a mix of CommonJS and ES modules. */
function checkFormat(project: Upload, file: string, module: ModuleInfo): Finding[] {
  const { esmOffset, commonJsUse, imports } = module;
  const at = (offset: number, snippet: string): Place =>
    placeAt(file, textOf(project, file) ?? '', offset, snippet);
  const isModule = loadsAsModule(project, file);
  if (commonJsUse && (isModule || esmOffset !== undefined)) {
    const { name, offset } = commonJsUse;
    const why = `This file is an ES module, which has no ${name}, so it would crash here. The contract library needs CommonJS when it is bundled.`;
    return [esm(at(offset, name), why)];
  }
  if (!isModule && esmOffset !== undefined) {
    const why = `Nothing that is uploaded makes this file an ES module. Node 20 guesses only from 20.19 on, and only for a .js file with no "type"; an instance may have an older one.`;
    const fix = `Put {"type": "module"} in ${inState(project, 'package.json')} and name the file .js, or build CommonJS.`;
    return [esm(at(esmOffset, 'ES module syntax'), why, fix)];
  }
  for (const load of imports) {
    const refusal = refusalOf(project, file, load);
    if (refusal) return [esm(at(load.offset, clip(load.specifier)), ...refusal)];
  }
  return [];
}

const nativeAddon = (file: string): Finding => ({
  ...wholeFile(file),
  rule: 'native-addon',
  severity: 'low',
  why: 'A native addon runs only on the kind of system that it was built for.',
  fix: 'Build on Linux x64 for Node 20 and the glibc of Ubuntu 20.04, and try it with hpdevkit.',
});

/** Follows the script and the files that it loads. */
export function checkBundle(project: Upload, script: string, source?: Project): Finding[] {
  const wanted = wantedPackages(project, source);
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
    findings.push(...checkFormat(project, file, module));
    const missing = module.imports
      // Libraries leave stubs for their optional packages too.
      .filter(({ isStub, specifier }) => !isStub || wanted.has(packageNameOf(specifier)))
      .filter((load) => isMissing(project, file, load));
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
export function checkBuildSettings(project: Upload, usesLibrary: boolean): Finding[] {
  const { type, scripts } = manifestOf(project, project.root);
  const [build] = /\bncc build\b[^"&;]*/.exec(JSON.stringify(scripts ?? {})) ?? [];
  if (type !== 'module' || !build || /\.c[jt]s\b/.test(build)) return [];
  if (!usesLibrary || build.includes(CONTRACT_LIBRARY)) return [];
  const file = path.posix.join(project.root, 'package.json');
  const text = textOf(project, file) ?? '';
  const offset = Math.max(0, text.search(/"type"\s*:\s*"module"/));
  const place = placeAt(file, text, offset, '"type": "module"');
  return [esm(place, 'This makes ncc write an ES module, in which the contract library crashes.')];
}
