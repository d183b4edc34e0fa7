import { parse } from '@babel/parser';
import {
  getBindingIdentifiers,
  type Node,
  type Statement,
  type TSModuleDeclaration,
} from '@babel/types';

interface Edit {
  start: number;
  end: number;
  text: string;
}

const startOf = (node: Node): number => node.start ?? 0;
const endOf = (node: Node): number => node.end ?? 0;

/** The values that a statement declares. Types and ambient declarations have none. */
function valueNames(node: Node): string[] {
  if ('declare' in node && node.declare) return [];
  if (node.type === 'TSEnumDeclaration') return [node.id.name];
  if (node.type === 'TSModuleDeclaration')
    return node.id.type === 'Identifier' ? [node.id.name] : [];
  const isValue = /^(?:Variable|Function|Class)Declaration$/.test(node.type);
  return isValue ? Object.keys(getBindingIdentifiers(node, false, true)) : [];
}

const expose = (owner: string, name: string): string =>
  `Object.defineProperty(${owner}, '${name}', { get: () => ${name}, enumerable: true, configurable: true });`;

function lower(node: TSModuleDeclaration, name: string): Edit[] {
  const { body } = node;
  if (!body) return [];
  // In `namespace A.B {}`, the body of A is the declaration of B.
  const [inner] = valueNames(body);
  const head = inner ? `{ var ${inner} = ${name}.${inner} ??= {};` : '';
  return [
    { start: startOf(node), end: startOf(body), text: `((${name}) => ${head}` },
    ...(body.type === 'TSModuleBlock' ? editsIn(body.body, name) : lower(body, inner ?? '')),
    { start: endOf(node), end: endOf(node), text: `${inner ? '}' : ''})(${name});` },
  ];
}

function editsIn(statements: Statement[], owner?: string): Edit[] {
  const declared = new Set<string>();
  return statements.flatMap((statement) => {
    const node = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement;
    if (!node) return [];
    const names = valueNames(node);
    const edits: Edit[] = [];
    const isMerged = names.some((name) => declared.has(name));
    if (node !== statement && (owner || (isMerged && node.type === 'TSModuleDeclaration'))) {
      const text = owner ? names.map((name) => expose(owner, name)).join('') : '';
      edits.push({ start: startOf(statement), end: startOf(node), text });
    }
    const [name] = names;
    if (name && node.type === 'TSModuleDeclaration') {
      const text = isMerged ? ';' : `var ${name} = {};`;
      edits.push({ start: startOf(node), end: startOf(node), text }, ...lower(node, name));
    }
    for (const each of names) declared.add(each);
    return edits;
  });
}

/** Turns namespaces into objects, line for line. Sucrase would drop them, values and all. */
export function lowerNamespaces(source: string): string {
  const { program } = parse(source, {
    sourceType: 'unambiguous',
    plugins: ['typescript'],
    errorRecovery: true,
  });
  return editsIn(program.body).reduceRight(
    (code, { start, end, text }) =>
      code.slice(0, start) + text + code.slice(start, end).replace(/[^\n]/g, '') + code.slice(end),
    source,
  );
}
