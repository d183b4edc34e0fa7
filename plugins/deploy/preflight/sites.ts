import { getBindingIdentifiers, isFunction, isReferenced, VISITOR_KEYS } from '@babel/types';
import type { Node } from '@babel/types';

/** A syntax node, and where it stands. */
export interface Site {
  node: Node;
  parent?: Site;
  /** The field of the parent that holds it. */
  key: string;
  scope: Scope;
}

export interface Scope {
  names: Set<string>;
  outer?: Scope;
  isBlock: boolean;
}

const BLOCK = /^(BlockStatement|For\w*Statement|SwitchStatement|CatchClause|ClassExpression)$/;
const DECLARATION = /^(Variable|Function|Class|Import)Declaration$/;
const TYPE_KEY = /^(type[AP]|returnType|superType|implements)/;

function declare(node: Node, around: Scope, inside: Scope): void {
  const add = (scope: Scope, pattern: Node): void =>
    Object.keys(getBindingIdentifiers(pattern, false, true)).forEach((name) =>
      scope.names.add(name),
    );
  if (inside !== around) {
    const { id, param, params = [] } = node as { id?: Node; param?: Node; params?: Node[] };
    for (const part of [param, ...params, node.type.endsWith('Expression') ? id : undefined]) {
      if (part) add(inside, part.type === 'TSParameterProperty' ? part.parameter : part);
    }
  }
  if (/^TS(Enum|Module|ImportEquals)Declaration$/.test(node.type) && 'id' in node && node.id) {
    add(around, node.id);
  }
  if (!DECLARATION.test(node.type)) return;
  let scope = around;
  while ('kind' in node && node.kind === 'var' && scope.isBlock && scope.outer) scope = scope.outer;
  add(scope, node);
}

/** All the code that runs, parents first. A loop, since a bundle may nest deeper than the stack. */
export function sitesOf(root: Node): Site[] {
  const sites: Site[] = [];
  const pending: Site[] = [{ node: root, key: '', scope: { names: new Set(), isBlock: false } }];
  for (let site = pending.pop(); site; site = pending.pop()) {
    const { node, scope: outer } = site;
    if (/^TS(Interface|TypeAlias|Declare|Index)/.test(node.type)) continue;
    if ('declare' in node && node.declare) continue;
    sites.push(site);
    const isBlock = BLOCK.test(node.type);
    const scope =
      isBlock || isFunction(node) ? { names: new Set<string>(), outer, isBlock } : outer;
    declare(node, outer, scope);
    for (const key of (VISITOR_KEYS[node.type] ?? []).toReversed()) {
      const held = (node as unknown as Record<string, Node | (Node | null)[] | null>)[key];
      if (!held || TYPE_KEY.test(key)) continue;
      for (const child of Array.isArray(held) ? held.toReversed() : [held]) {
        if (child) pending.push({ node: child, parent: site, key, scope });
      }
    }
  }
  return sites;
}

/** The scope that declares a name as it is seen from a site; none for a global. */
export function scopeOf(site: Site, name: string): Scope | undefined {
  let scope: Scope | undefined = site.scope;
  while (scope && !scope.names.has(name)) scope = scope.outer;
  return scope;
}

/** The name of the variable that a site reads, if it reads one. */
export const nameReadAt = ({ node, parent }: Site): string | undefined =>
  node.type === 'Identifier' && parent && isReferenced(node, parent.node, parent.parent?.node)
    ? node.name
    : undefined;
