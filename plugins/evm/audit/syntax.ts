import type { Expression, TypeName } from 'solidity-ast';

export interface AnyNode {
  nodeType: string;
  src: string;
}

/** Every node under `root`, parents first. */
export function descendants<T extends AnyNode = AnyNode>(root: unknown): T[] {
  const found: T[] = [];
  const visit = (value: unknown): void => {
    if (typeof value !== 'object' || value === null) return;
    if ('nodeType' in value) found.push(value as T);
    Object.values(value).forEach(visit);
  };
  visit(root);
  return found;
}

export const offsetOf = ({ src }: AnyNode): number => Number.parseInt(src, 10);

/** The last part of a dotted name. */
export const shortName = (name = ''): string => name.slice(name.lastIndexOf('.') + 1);

/** Such as `address`, `IERC20` or `Counters.Counter`. Empty for mappings and arrays. */
export function nameOfType(type?: TypeName | null): string {
  if (type?.nodeType === 'ElementaryTypeName') return type.name;
  return type?.nodeType === 'UserDefinedTypeName' ? (type.pathNode?.name ?? '') : '';
}

/** A type that the code implies without writing it. */
export const typeNamed = (name: string): TypeName =>
  (/^(address|bool|string|bytes?\d*|u?int\d*)$/.test(name)
    ? { nodeType: 'ElementaryTypeName', name }
    : { nodeType: 'UserDefinedTypeName', pathNode: { name } }) as TypeName;

/** `a.b.c` as text, or empty if the expression is more than names. */
export function dottedName(node: Expression): string {
  if (node.nodeType === 'Identifier') return node.name;
  const base = node.nodeType === 'MemberAccess' && dottedName(node.expression);
  return base ? `${base}.${node.memberName}` : '';
}

/** `_feeRecipient` and `FEE_RECIPIENT` as "fee recipient", for patterns that match whole words. */
export const wordsIn = (name: string): string =>
  name
    .replace(/([a-z])([A-Z\d])/g, '$1 $2')
    .replace(/[^a-z\d]+/gi, ' ')
    .trim()
    .toLowerCase();
