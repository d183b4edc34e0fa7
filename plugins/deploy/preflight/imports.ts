import { parse } from '@babel/parser';
import { isIdentifier, isStringLiteral, type Node } from '@babel/types';
import { nameReadAt, scopeOf, sitesOf, type Site } from './sites.js';

export interface Import {
  specifier: string;
  offset: number;
  /** ncc could not find the package, and left a stub that loads it at run time. */
  isStub: boolean;
  isRequire: boolean;
  /** It has `with { type: "json" }` or the like. */
  hasAttributes?: boolean;
}

export interface ModuleInfo {
  imports: Import[];
  /** Where the first syntax that only an ES module may have is. */
  esmOffset?: number;
  /** The first use of something that only CommonJS has, unless it is tested for or tried. */
  commonJsUse?: { name: string; offset: number };
}

const ESM_SYNTAX = /^(Import|Export\w+)Declaration$/;
const COMMONJS_NAME = /^(require|module|exports|__dirname|__filename)$/;
const COMMONJS_TEST = /\btypeof\W+(require|module|exports|__dirname|__filename)\b/;

const textOf = (text: string, { start, end }: Node): string => text.slice(start ?? 0, end ?? 0);

function isWithin(site: Site, test: (child: Site, parent: Node) => boolean): boolean {
  for (let at = site; at.parent; at = at.parent) if (test(at, at.parent.node)) return true;
  return false;
}

const isTried = (site: Site): boolean =>
  isWithin(site, ({ key }, parent) => key === 'block' && 'handler' in parent && !!parent.handler);

const isTestedFor = (site: Site, text: string): boolean =>
  isWithin(site, ({ key }, parent) => {
    if (parent.type === 'UnaryExpression') return COMMONJS_TEST.test(textOf(text, parent));
    const test =
      parent.type === 'LogicalExpression' ? parent.left : 'test' in parent && parent.test;
    return !!test && key !== 'test' && key !== 'left' && COMMONJS_TEST.test(textOf(text, test));
  });

/** What esbuild calls its stand-in for `require`, which throws if there is no real one. */
function findRequireShim(sites: Site[], text: string): string | undefined {
  for (const { node, scope } of sites) {
    if (scope.outer || node.type !== 'VariableDeclarator' || !isIdentifier(node.id)) continue;
    const [fallback] = node.init?.type === 'CallExpression' ? node.init.arguments : [];
    const isShim = fallback && /^[^]{0,160}Dynamic require of/.test(textOf(text, fallback));
    if (isShim) return node.id.name;
  }
  return undefined;
}

/** A bundled library may bring a `require` of its own; one at the top is from createRequire. */
const isOuter = (site: Site, node: Node, name?: string): boolean =>
  isIdentifier(node) && node.name === name && !scopeOf(site, name)?.outer;

function importAt(site: Site, shim?: string): Import | undefined {
  const { node } = site;
  const load = { offset: node.start ?? 0, isStub: false, isRequire: false };
  if ('source' in node && isStringLiteral(node.source)) {
    const hasAttributes = 'attributes' in node && !!node.attributes?.length;
    return { ...load, specifier: node.source.value, hasAttributes };
  }
  if (node.type !== 'CallExpression' || !isStringLiteral(node.arguments[0])) return undefined;
  const { callee } = node;
  const specifier = node.arguments[0].value;
  if (callee.type === 'Import') return { ...load, specifier, hasAttributes: 1 in node.arguments };
  const maker = callee.type === 'CallExpression' ? callee : undefined;
  const isStub =
    isIdentifier(maker?.callee, { name: 'eval' }) &&
    isStringLiteral(maker.arguments[0], { value: 'require' });
  const isRequire =
    isStub ||
    (isIdentifier(maker?.callee) && maker.callee.name.endsWith('createRequire')) ||
    ['require', shim].some((name) => isOuter(site, callee, name));
  return isRequire ? { ...load, specifier, isStub, isRequire } : undefined;
}

function findCommonJsUse(sites: Site[], text: string, shim?: string): ModuleInfo['commonJsUse'] {
  // A banner may supply a name as `globalThis.require = ...`.
  const supplied = new Set(text.match(/(?<=\bglobal(?:This)?\.)\w+(?=\s*(?:\?\?|\|\|)?=[^=])/g));
  for (const site of sites) {
    const { node, key } = site;
    if (node.type !== 'Identifier') continue;
    const isShimCall = key === 'callee' && isOuter(site, node, shim);
    const name = isShimCall ? 'require' : node.name;
    if (!COMMONJS_NAME.test(name) || supplied.has(name) || scopeOf(site, name)) continue;
    if (key !== 'left' && !nameReadAt(site)) continue;
    if (!isTried(site) && !isTestedFor(site, text)) return { name, offset: node.start ?? 0 };
  }
  return undefined;
}

/** What a script must be able to load. Throws the parser's error if it is not JavaScript. */
export function readModule(text: string): ModuleInfo {
  const { program } = parse(text, {
    sourceType: 'unambiguous',
    allowReturnOutsideFunction: true,
    attachComment: false,
    plugins: ['deprecatedImportAssert'],
  });
  const sites = sitesOf(program);
  const shim = findRequireShim(sites, text);
  const imports = sites.flatMap((site) => {
    const load = importAt(site, shim);
    return load && !isTried(site) ? [load] : [];
  });
  const info = { imports, commonJsUse: findCommonJsUse(sites, text, shim) };
  if (program.sourceType !== 'module') return info;
  return { ...info, esmOffset: program.body.find(({ type }) => ESM_SYNTAX.test(type))?.start ?? 0 };
}
