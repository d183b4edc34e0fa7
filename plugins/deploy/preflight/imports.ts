import { parse } from '@babel/parser';
import type { CallExpression, Node } from '@babel/types';

export interface Import {
  specifier: string;
  offset: number;
  /** ncc could not find the package, and left a stub that loads it at run time. */
  isStub: boolean;
}

export interface ModuleInfo {
  imports: Import[];
  /** Where the first syntax that only an ES module may have is. */
  esmOffset?: number;
}

const ESM_SYNTAX = /^(Import|Export\w+)Declaration$/;

const isNode = (value: unknown): value is Node =>
  typeof value === 'object' && value !== null && 'type' in value;

const isNamed = (node: Node | undefined, name: string): boolean =>
  node?.type === 'Identifier' && node.name === name;

function importOfCall({ callee, arguments: [argument], start }: CallExpression): Import[] {
  if (argument?.type !== 'StringLiteral') return [];
  const isStub =
    callee.type === 'CallExpression' &&
    isNamed(callee.callee, 'eval') &&
    callee.arguments[0]?.type === 'StringLiteral' &&
    callee.arguments[0].value === 'require';
  const loads = isStub || isNamed(callee, 'require') || callee.type === 'Import';
  return loads ? [{ specifier: argument.value, offset: start ?? 0, isStub }] : [];
}

function childrenOf(node: Node): Node[] {
  // A load that is tried may fail, and a bundled library may bring a `require` of its own.
  if (node.type === 'TryStatement' && node.handler) return [node.handler];
  if ('params' in node && node.params.some((param) => isNamed(param, 'require'))) return [];
  return Object.values(node).flat().filter(isNode);
}

/** What a script must be able to load. Throws the parser's error if it is not JavaScript. */
export function readModule(text: string): ModuleInfo {
  const { program } = parse(text, {
    sourceType: 'unambiguous',
    allowReturnOutsideFunction: true,
    attachComment: false,
  });
  const imports: Import[] = [];
  // A loop, since a bundle may nest deeper than the call stack.
  const pending: Node[] = [program];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === 'CallExpression') imports.push(...importOfCall(node));
    if ('source' in node && node.source?.type === 'StringLiteral') {
      imports.push({ specifier: node.source.value, offset: node.start ?? 0, isStub: false });
    }
    for (const child of childrenOf(node)) pending.push(child);
  }
  imports.sort((a, b) => a.offset - b.offset);
  if (program.sourceType !== 'module') return { imports };
  return { imports, esmOffset: program.body.find(({ type }) => ESM_SYNTAX.test(type))?.start ?? 0 };
}
