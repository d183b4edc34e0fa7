import { posix } from 'node:path';
import { parse } from '@babel/parser';
import { traverseFast, type Node } from '@babel/types';
import type { Step } from './build.js';

const ENTRY_KEYS = ['entry', 'input', 'entryPoints'];
const FOLDER_KEYS = ['outdir', 'outDir', 'dir', 'path'];
const FILE_KEYS = ['outfile', 'file'];
const COPY_CALL = /^(copy(File)?|cp)(Sync)?$/;
const MAX_DEPTH = 12;
/** Constants that refer to each other can stand for any number of paths. */
const MAX_STEPS = 20_000;

function nameOf(node: Node): string {
  if (node.type === 'MemberExpression') return nameOf(node.property);
  if (node.type === 'Identifier') return node.name;
  return node.type === 'StringLiteral' ? node.value : '';
}

const fieldsOf = (node: Node): Map<string, Node> =>
  new Map(
    (node.type === 'ObjectExpression' ? node.properties : []).flatMap((field) =>
      field.type === 'ObjectProperty' ? [[nameOf(field.key), field.value] as const] : [],
    ),
  );

/** Works out the paths that an expression stands for, with no code run. */
function evaluator(
  constants: ReadonlyMap<string, Node>,
  folder: string,
): (node?: Node | null) => string[] {
  let steps = 0;
  const valuesOf = (node: Node | null | undefined, depth = 0): string[] => {
    const all = (inner?: Node | null): string[] => valuesOf(inner, depth + 1);
    const first = (inner?: Node): string => all(inner)[0] ?? '\0';
    if (!node || depth > MAX_DEPTH || ++steps > MAX_STEPS) return [];
    if (/^(__)?dirname$/.test(nameOf(node)) && node.type !== 'StringLiteral') return [folder];
    switch (node.type) {
      case 'StringLiteral':
        return [node.value];
      case 'Identifier':
        return all(constants.get(node.name));
      case 'ArrayExpression':
        return node.elements.flatMap(all);
      case 'ObjectExpression':
        return [...fieldsOf(node).values()].flatMap(all);
      case 'BinaryExpression':
        return [first(node.left) + first(node.right)];
      case 'TemplateLiteral': {
        const parts = node.quasis.map(
          ({ value }, at) => (at ? first(node.expressions[at - 1]) : '') + value.raw,
        );
        return [parts.join('')];
      }
      case 'CallExpression':
      case 'NewExpression':
        return /^(join|resolve|cwd)$/.test(nameOf(node.callee))
          ? [posix.join(...node.arguments.map(first))]
          : all(node.arguments[0]);
      default:
        return [];
    }
  };
  return (node) => valuesOf(node).filter((value) => !value.includes('\0'));
}

/** What a config of webpack or rollup, or a script that calls a bundler, says of the build. */
export function readBuildConfig(text: string, folder: string): Omit<Step, 'tool'> {
  const step: Omit<Step, 'tool'> = { entries: [], aliases: [], copies: [] };
  const nodes: Node[] = [];
  try {
    const { program } = parse(text, {
      sourceType: 'unambiguous',
      plugins: ['typescript'],
      errorRecovery: true,
    });
    traverseFast(program, (node) => void nodes.push(node));
  } catch {
    // The entry is then found as it is where there is no build.
    return step;
  }
  const constants = new Map(
    nodes.flatMap((node) =>
      node.type === 'VariableDeclarator' && node.init
        ? [[nameOf(node.id), node.init] as const]
        : [],
    ),
  );
  const valuesOf = evaluator(constants, folder);

  for (const node of nodes) {
    if (node.type === 'CallExpression' && COPY_CALL.test(nameOf(node.callee))) {
      const [[from] = [], [to] = []] = node.arguments.map(valuesOf);
      if (from && to) step.copies.push({ from, to, isMerged: true });
    }
    const fields = fieldsOf(node);
    const under = (...keys: string[]): string[] => keys.flatMap((key) => valuesOf(fields.get(key)));
    step.entries.push(...under(...ENTRY_KEYS));
    step.outDir ??= under(...FOLDER_KEYS)[0] ?? under(...FILE_KEYS).map(posix.dirname)[0];
    for (const from of under('from')) {
      step.copies.push({ from, to: under('to')[0] ?? '.', isMerged: true, isInOutput: true });
    }
    for (const from of under('src'))
      step.copies.push(...under('dest').map((to) => ({ from, to: `${to}/` })));
    for (const name of under('find'))
      step.aliases.push(...under('replacement').map((to) => ({ name, to })));
    for (const table of [fields.get('alias'), fields.get('entries')]) {
      for (const [name, value] of table ? fieldsOf(table) : []) {
        step.aliases.push(...valuesOf(value).map((to) => ({ name: name.replace(/\$$/, ''), to })));
      }
    }
  }
  return step;
}
