// Cuts code into units (functions and top-level statements), and lists what a build keeps of each.
import { parse } from '@babel/parser';
import * as t from '@babel/types';
import { isReplaced, mayBeDropped, mayEndBlock, nameOf } from './rewrites.js';
import type { Build, Usage } from './rewrites.js';
import { nameReadAt, scopeOf, sitesOf, type Site } from '../sites.js';

/**
 * A token's first character is its kind: `.` a property or global, `"` a string, `+` a string that
 * may be joined to its neighbour, `#` a number, `~` an operator or statement, and `^` syntax that
 * an older target lacks.
 */
export type Tokens = Map<string, number>;

export interface Unit {
  site: Site;
  parent?: Unit;
  tokens: Tokens;
  /** The tokens that no build drops. */
  needs: Tokens;
  /** The top-level names that it reads, and whether that read is sure to be kept. */
  reads: Map<string, boolean>;
  mayBeDropped: boolean;
  /** The bundler puts code of its own in it. */
  isOpen: boolean;
}

const COUNTED =
  /^(If|For\w*|\w*While|Return|Throw|Try|Break|Continue)Statement$|^(SwitchCase|Conditional|Await|New|Null)/;
const LOWERED =
  /^(Optional|Spread|Rest|TemplateL|Tagged|ForOf|\w+Pattern|Private|Super|Class[DE]|Yield)/;
const NOT_KEPT = /^(undefined|NaN|Infinity|arguments|module|exports|require|global(This)?|_\w+)$/;

const UNUSED_IN_A_BUNDLE = { needs: new Map(), reads: new Map() };

export function parseSites(file: string, text: string): Site[] {
  const code = text.replace(/^\uFEFF/, '');
  const { program } = parse(file.endsWith('.json') ? `(${code}\n)` : code, {
    sourceType: 'unambiguous',
    errorRecovery: true,
    attachComment: false,
    allowReturnOutsideFunction: true,
    plugins: /\.[cm]?tsx?$/.test(file) ? ['typescript', 'decorators-legacy'] : [],
  });
  return sitesOf(program);
}

/** esbuild's --keep-names wraps a function as `__name(f, "f")`. */
const keepsName = (node?: t.Node): boolean =>
  t.isCallExpression(node) && nameOf(node.callee) === '__name';

function tokensAt(site: Site): (string | false)[] {
  const { node, key } = site;
  const parent = site.parent?.node;
  const isCallee = t.isSequenceExpression(parent) && t.isNumericLiteral(node);
  const isWrapper = keepsName(t.isExpressionStatement(node) ? node.expression : node);
  if (isCallee || isWrapper || (keepsName(parent) && t.isStringLiteral(node))) return [];
  const isName =
    /^(key|property)$/.test(key) && !(parent && 'computed' in parent && parent.computed);
  if (t.isIdentifier(node)) {
    const isGlobal = !isName && !!nameReadAt(site) && !scopeOf(site, node.name);
    return [(isName || isGlobal) && !NOT_KEPT.test(node.name) && `.${node.name}`];
  }
  if (t.isStringLiteral(node)) {
    const isKey = /^(key|property)$/.test(key) && /^[a-z$]\w*$/i.test(node.value);
    const isJoined = t.isBinaryExpression(parent, { operator: '+' }) || t.isTemplateLiteral(parent);
    return [(isKey ? '.' : isJoined ? '+' : '"') + node.value];
  }
  if (t.isTemplateElement(node)) return [!!node.value.cooked && `+${node.value.cooked}`];
  if (
    t.isUnaryExpression(parent) &&
    /^(void|!)$/.test(parent.operator) &&
    t.isNumericLiteral(node)
  ) {
    return [];
  }
  if (t.isNumericLiteral(node)) return [`#${node.value}`];
  if (t.isBigIntLiteral(node)) return [`#${BigInt(node.value)}`, '^BigInt'];
  if (t.isBooleanLiteral(node)) return [`~${node.value}`];
  if (t.isRegExpLiteral(node)) return [`~/${node.pattern}/${[...node.flags].sort()}`, '^RegExp'];
  if (t.isUnaryExpression(node) && t.isNumericLiteral(node.argument) && node.operator !== '-') {
    return [node.operator === '!' && `~${!node.argument.value}`];
  }
  if ('operator' in node) {
    const isText = (side: t.Node): boolean => /^(String|Template)Literal/.test(side.type);
    const joins =
      t.isBinaryExpression(node, { operator: '+' }) && [node.left, node.right].some(isText);
    // `var a = 1` at the top may become `a = 1` or `exports.a = 1`.
    if (joins || node.operator === '=') return [];
    return [`~${node.operator}`, /\?\?|\*\*|(\|\||&&)=/.test(node.operator) && `^${node.operator}`];
  }
  const isEmptyReturn = t.isReturnStatement(node) && !node.argument;
  return [
    COUNTED.test(node.type) && (!t.isReturnStatement(node) || isEmptyReturn) && `~${node.type}`,
    t.isCallExpression(node) && node.arguments.length > 0 && '~call',
    t.isExpressionStatement(node) && t.isCallExpression(node.expression) && '~effect',
    (LOWERED.test(node.type) || t.isObjectProperty(node, { computed: true })) &&
      `^${node.type}${/Spread|Rest/.test(node.type) ? parent?.type : ''}`,
    t.isFunction(node) && !!node.async && `^async${node.generator}`,
    t.isForOfStatement(node, { await: true }) && '^await',
  ];
}

/** In a bundle, what was a top-level statement may stand in any function. */
function isStatement({ node, parent }: Site, inBundle: boolean): boolean {
  const block = (t.isVariableDeclarator(node) ? parent?.parent : parent)?.node;
  const isPart =
    t.isVariableDeclarator(node) || (t.isStatement(node) && !t.isVariableDeclaration(node));
  const isTop = t.isProgram(block) || t.isExportDeclaration(block);
  return isPart && (isTop || (inBundle && t.isBlockStatement(block)));
}

/** For ES5, tsc moves the body of a loop or of a generator into a function. */
function isLoweredBody({ parent }: Site): boolean {
  const holder = parent?.node;
  if (t.isVariableDeclarator(holder)) return !!nameOf(holder.id)?.startsWith('_loop_');
  if (t.isAssignmentExpression(holder)) return !!nameOf(holder.left)?.startsWith('_loop_');
  if (!t.isCallExpression(holder)) return false;
  const { callee } = holder;
  return nameOf(t.isMemberExpression(callee) ? callee.property : callee) === '__generator';
}

const count = (tokens: Tokens, token: string): Tokens =>
  tokens.set(token, (tokens.get(token) ?? 0) + 1);

/** Give `source` for a source file, and nothing for a bundle. */
export function unitsOf(sites: Site[], source?: { build: Build; usage: Usage }): Unit[] {
  const units: Unit[] = [];
  const states = new Map<Site | undefined, { into: Unit[]; isSure: boolean; hasEnded?: boolean }>();
  for (const site of sites) {
    const { node, parent } = site;
    if (t.isImportDeclaration(node) || site.key === 'source' || site.key === 'specifiers') continue;
    const outer = parent ? states.get(parent) : { into: [], isSure: true };
    if (!outer) continue;
    let { into, isSure } = outer;
    const isOpen = !!source && isReplaced(site, source.build);
    if (isOpen || (source && mayBeDropped(site, source.build, source.usage))) isSure = false;
    if (outer.hasEnded && t.isStatement(node)) isSure = false;
    if (source && t.isBlock(parent?.node) && mayEndBlock(site, source.build)) outer.hasEnded = true;

    // Fields may move to the constructor.
    const isClassPart = t.isClass(node) || (t.isProperty(node) && !t.isObjectProperty(node));
    const isBody =
      (t.isFunction(node) && !isLoweredBody(site)) || !parent || (!!source && isClassPart);
    if (isBody || isStatement(site, !source)) {
      const lists = source ? { needs: new Map(), reads: new Map() } : UNUSED_IN_A_BUNDLE;
      const unit = {
        site,
        parent: into.at(-1),
        tokens: new Map(),
        ...lists,
        mayBeDropped: !isSure,
        isOpen: false,
      };
      units.push(unit);
      into = isBody || source ? [unit] : [into[0] ?? unit, ...into.slice(1, 2), unit];
    }
    // Sharing the state where it is the same saves much memory on a large bundle.
    states.set(site, !source && into === outer.into ? outer : { into, isSure });

    // A method's name belongs to its object or class.
    const isMethodName = site.key === 'key' && t.isMethod(parent?.node);
    const tokens = tokensAt(site).filter((token) => token !== false);
    const name = source && nameReadAt(site);
    for (const unit of isMethodName ? (states.get(parent?.parent)?.into ?? []) : into) {
      unit.isOpen ||= isOpen;
      for (const token of tokens) {
        count(unit.tokens, token);
        if (source && isSure) count(unit.needs, token);
      }
      if (!name || scopeOf(site, name)?.outer) continue;
      const member = site.key === 'object' && 'property' in (parent?.node ?? {});
      const property = member && nameOf((parent?.node as t.MemberExpression).property);
      for (const read of [name, `${name}.${property}`]) {
        unit.reads.set(read, isSure || !!unit.reads.get(read));
      }
    }
  }
  return units;
}
