import { readFileSync } from 'node:fs';
import path from 'node:path';

const ROOT = path.resolve(import.meta.dirname, '..');
const SDK_USERS = ['transports', 'agent'];
const MODEL_USERS = ['agent/', 'plugins/evm/'];
const MAY_IMPORT = {
  core: [],
  transports: ['core'],
  agent: ['core', 'transports', 'web'],
  web: [],
};

const partsOf = (file) => path.relative(ROOT, file).split(path.sep);

function declaredNeeds(pluginId) {
  const source = readFileSync(path.join(ROOT, 'plugins', pluginId, 'index.ts'), 'utf8');
  return /needs: \[([^\]]*)\]/.exec(source)?.[1].match(/[\w-]+/g) ?? [];
}

function pluginProblem(pluginId, [layer, name, ...rest]) {
  if (layer === 'core' && name === 'index.js') return undefined;
  if (layer === 'web') return undefined;
  if (layer !== 'plugins') return 'A plugin imports core/index.js and the plugins it needs.';
  if (name === pluginId) return undefined;
  if (rest.join('/') !== 'index.js') return `Import plugins/${name}/index.js, its public API.`;
  return declaredNeeds(pluginId).includes(name) ? undefined : `Add '${name}' to \`needs\` first.`;
}

function modelsProblem(file, [layer, name]) {
  const from = partsOf(file).join('/');
  if (from.startsWith('models/')) {
    const isAllowed = layer === 'models' || (layer === 'core' && name === 'index.js');
    return isAllowed ? undefined : 'models imports only core/index.js.';
  }
  return MODEL_USERS.some((user) => from.startsWith(user)) && name === 'index.js'
    ? undefined
    : `Only ${MODEL_USERS.join(' and ')} import models, through models/index.js.`;
}

function secretsProblem(layer, [target, name]) {
  if (layer === 'secrets') {
    const isAllowed = target === 'secrets' || (target === 'core' && name === 'index.js');
    return isAllowed ? undefined : 'secrets imports only core/index.js.';
  }
  if (layer === 'core' || layer === 'transports') return "Use the kernel's redactor.";
  return name === 'index.js' ? undefined : 'Import secrets/index.js, its public API.';
}

function problemWith(file, specifier) {
  const [layer, pluginId] = partsOf(file);
  if (specifier.startsWith('@modelcontextprotocol/')) {
    return SDK_USERS.includes(layer) ? undefined : 'Only transports and clients import the SDK.';
  }
  if (/^(node:)?fs\b/.test(specifier) && layer === 'plugins' && partsOf(file)[2] === 'commands') {
    return "A command reaches users' folders through the workspace.";
  }
  if (!specifier.startsWith('.')) return undefined;
  const target = partsOf(path.resolve(path.dirname(file), specifier));
  if (layer === 'runtime')
    return target[0] === layer ? undefined : 'runtime imports nothing of the kernel.';
  if (layer === 'cli') {
    const isListed = path.basename(file) === 'builtins.ts' && target[2] === 'index.js';
    return target[0] !== 'plugins' || isListed ? undefined : 'A command belongs in its plugin.';
  }
  if (layer === 'secrets' || target[0] === 'secrets') return secretsProblem(layer, target);
  if (layer === 'models' || target[0] === 'models') return modelsProblem(file, target);
  if (layer === 'plugins' && target.join('/') === 'runtime/settings.js') return undefined;
  if (layer === 'plugins') return pluginProblem(pluginId, target);
  return target[0] === layer || MAY_IMPORT[layer].includes(target[0])
    ? undefined
    : `${layer} may not import ${target[0]}.`;
}

/** ESLint rule: imports run one way, as docs/architecture.md lays out. */
export const importDirection = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    const check = ({ source }) => {
      if (typeof source?.value !== 'string') return;
      const message = problemWith(context.filename, source.value);
      if (message) context.report({ node: source, message });
    };
    const checkWords = () => {
      const word = /hotpocket|xahau|hpcore|hpdevkit/i.exec(context.sourceCode.text);
      if (!word || partsOf(context.filename)[0] !== 'core') return;
      const loc = context.sourceCode.getLocFromIndex(word.index);
      context.report({ loc, message: 'core knows no Evernode word.' });
    };
    return {
      Program: checkWords,
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    };
  },
};
