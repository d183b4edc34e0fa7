// What a build may do to a piece of source: drop it, fold it, or write it in another way.
import * as t from '@babel/types';
import { scopeOf, type Scope, type Site } from '../sites.js';

export interface Build {
  /** It drops code by what it can prove of values, as rollup and terser do. */
  shakes: boolean;
  isMinified: boolean;
  /** ncc rewrote the paths of assets. */
  relocates: boolean;
}

export interface Usage {
  /** The properties that the project reads. */
  properties: Set<string>;
  /** The keys of object literals that a variable holds, which terser may dissolve. */
  constants: Set<string>;
  /** Functions that may do nothing, such as a logger behind a flag. */
  idle: Set<string>;
  variables: Map<Scope | undefined, Set<string>>;
}

const LOADER = /^(require|module|exports|__\w+|[A-Z_]{5,}|createRequire)$/;
const MAX_DEPTH = 50;

export const nameOf = (node?: t.Node | null): string | undefined =>
  t.isIdentifier(node) ? node.name : t.isStringLiteral(node) ? node.value : undefined;

const isMember = (node?: t.Node): node is t.MemberExpression =>
  t.isMemberExpression(node) || t.isOptionalMemberExpression(node);

/** `a.b.c()` gives "a.b.c". */
function pathOf(node: t.Node, depth = 0): string {
  if (depth > MAX_DEPTH) return '';
  if (t.isCallExpression(node) || t.isNewExpression(node)) return pathOf(node.callee, depth + 1);
  if (isMember(node)) return `${pathOf(node.object, depth + 1)}.${nameOf(node.property)}`;
  return t.isImport(node) || t.isMetaProperty(node) ? 'require' : (nameOf(node) ?? '');
}

/** Loads, paths and settings, for which a bundler puts code of its own. */
export function isReplaced(site: Site, { relocates }: Build): boolean {
  const { node } = site;
  if (t.isBinaryExpression(node) || t.isTemplateLiteral(node)) {
    const first = t.isTemplateLiteral(node) ? node.expressions[0] : node.left;
    return relocates && !!first && /^(__dirname|process\.cwd)/.test(pathOf(first));
  }
  if (t.isIdentifier(node)) {
    const isSetting = LOADER.test(node.name) && !/^(module|exports)$/.test(node.name);
    return isSetting && site.key !== 'property' && site.key !== 'key' && !scopeOf(site, node.name);
  }
  if (t.isStringLiteral(node)) return relocates && /\.\w+$|\//.test(node.value);
  const path = pathOf(node);
  if (relocates && /\b(join|resolve|URL|fileURLToPath|dirname)$/.test(path)) return true;
  if (t.isCallExpression(node)) return /^(require(\.resolve)?|createRequire)$/.test(path);
  return /^(require(\.(main|url|\w+name))?|process\.env\.\w+|module\.parent)$/.test(path);
}

/** True if the build might work out the value. */
export function isFoldable(node: t.Node, site: Site, build: Build, depth = 0): boolean {
  const folds = (part: t.Node): boolean => isFoldable(part, site, build, depth + 1);
  const isOuter = (name: string): boolean => !scopeOf(site, name)?.outer;
  if (depth > MAX_DEPTH || isReplaced({ ...site, node, key: '' }, build)) return true;
  if (t.isIdentifier(node)) return build.shakes || build.isMinified || isOuter(node.name);
  if (t.isTemplateLiteral(node)) return node.expressions.every(folds);
  if (t.isLogicalExpression(node)) return folds(node.left) || folds(node.right);
  if (t.isBinaryExpression(node)) return folds(node.left) && folds(node.right);
  if (t.isUnaryExpression(node)) return folds(node.argument);
  if (t.isConditionalExpression(node)) return folds(node.test);
  if (t.isCallExpression(node)) return build.shakes && t.isIdentifier(node.callee);
  if (isMember(node)) return isOuter(pathOf(node).split('.')[0] ?? '') && folds(node.object);
  return 'expression' in node && t.isNode(node.expression)
    ? folds(node.expression)
    : t.isLiteral(node);
}

function isUnused(site: Site, build: Build, usage: Usage): boolean {
  const { node, parent } = site;
  const isUnread = (id?: t.Node | null): boolean =>
    t.isIdentifier(id) && !usage.variables.get(scopeOf(site, id.name))?.has(id.name);
  const isUnreadKey = (key: t.Node): boolean => !usage.properties.has(nameOf(key) ?? '');
  if (t.isVariableDeclarator(node) || t.isFunctionDeclaration(node) || t.isClassDeclaration(node)) {
    return !!site.scope.outer && isUnread(node.id);
  }
  if (t.isClassProperty(node)) return !node.value;
  // An older target moves these into another function.
  if (site.key === 'params' && t.isFunction(parent?.node, { async: true })) return true;
  if (!build.shakes) return false;
  const key = t.isObjectMember(node) ? node.key : isMember(node) ? node.property : undefined;
  if (build.isMinified && key && usage.constants.has(nameOf(key) ?? '')) return true;
  if (t.isAssignmentPattern(node)) return true;
  if (t.isObjectPattern(parent?.node)) return t.isObjectProperty(node) && isUnread(node.value);
  if (t.isAssignmentExpression(node) || t.isUpdateExpression(node)) {
    const target = t.isAssignmentExpression(node) ? node.left : node.argument;
    return isMember(target) ? isUnreadKey(target.property) : isUnread(target);
  }
  // What is handed to a method, as to `user.send`, stays whole.
  const holder = parent?.parent?.node;
  const escapes = t.isCallExpression(holder) && isMember(holder.callee);
  return t.isObjectMember(node) && !escapes && isUnreadKey(node.key);
}

export function mayBeDropped(site: Site, build: Build, usage: Usage): boolean {
  const { node } = site;
  if (t.isConditional(node)) return isFoldable(node.test, site, build);
  if (t.isWhileStatement(node)) return t.isLiteral(node.test);
  if (t.isSwitchStatement(node)) return isFoldable(node.discriminant, site, build);
  if (t.isLogicalExpression(node)) return isFoldable(node.left, site, build);
  if (t.isBinaryExpression(node) || t.isUnaryExpression(node, { operator: 'typeof' })) {
    const isLiteral =
      t.isBinaryExpression(node) && t.isLiteral(node.left) && t.isLiteral(node.right);
    return isLiteral || (build.isMinified && isFoldable(node, site, build));
  }
  if (t.isCallExpression(node) && t.isExpressionStatement(site.parent?.node)) {
    const callee = pathOf(node);
    if (build.isMinified && callee.startsWith('console.')) return true;
    return (build.shakes || build.isMinified) && usage.idle.has(callee.replace(/.*\./, ''));
  }
  if (build.isMinified && isMember(node) && t.isLiteral(node.object)) return true;
  return t.isDecorator(node) || isUnused(site, build, usage);
}

/** True if the statements after this one may never run. */
export const mayEndBlock = (site: Site, build: Build): boolean =>
  t.isCompletionStatement(site.node) ||
  (t.isIfStatement(site.node) &&
    isFoldable(site.node.test, site, { ...build, isMinified: false }) &&
    [site.node.consequent, site.node.alternate].some((branch) =>
      t.isCompletionStatement(t.isBlockStatement(branch) ? branch.body.at(-1) : branch),
    ));
