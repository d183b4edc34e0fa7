import type {
  ExportNamedDeclaration,
  Identifier,
  ImportDeclaration,
  Node,
  StringLiteral,
  TSEnumDeclaration,
  TSModuleDeclaration,
} from '@babel/types';
import { isAmbient, walk } from '../../syntax/children.js';
import { variableOf } from '../../syntax/scopes.js';
import type { Thing } from '../domain/thing.js';
import { constant, NUMBER, UNDEFINED, type Value } from '../domain/value.js';
import type { Machine } from '../machine.js';
import { copyProperties } from './contents.js';
import { evaluate } from './expressions.js';
import type { Frame } from './frame.js';
import { bind } from './patterns.js';
import { getProperty, setKeyed } from './properties.js';
import { execute } from './statements.js';

function nameOf(node: Identifier | StringLiteral): string {
  return node.type === 'Identifier' ? node.name : node.value;
}

/** The default import of a CommonJS module is the whole of its exports. */
function imported(m: Machine, module: Value, name: string, node: Node): Value {
  const isWhole = name === 'default' && !module.things.some(({ fields }) => fields?.has(name));
  return isWhole ? module : getProperty(m, module, name, node);
}

export function hoistImport(m: Machine, node: ImportDeclaration, frame: Frame): void {
  const isType = (part: object): boolean => 'importKind' in part && part.importKind === 'type';
  if (isType(node) || (node.specifiers.length > 0 && node.specifiers.every(isType))) return;
  const module = m.modules.import(node.source.value, node);
  for (const specifier of node.specifiers) {
    const { local } = specifier;
    const variable = variableOf(local);
    if (!variable || specifier.type === 'ImportNamespaceSpecifier') {
      bind(m, local, module, frame);
      continue;
    }
    const name = specifier.type === 'ImportSpecifier' ? nameOf(specifier.imported) : 'default';
    const get = m.native(specifier, (_, call) => imported(m, module, name, call.node));
    frame.cellOf(variable).accessor = { get };
  }
}

function declaredBy(declaration: Node): Identifier[] {
  if (declaration.type !== 'VariableDeclaration') {
    return 'id' in declaration && declaration.id?.type === 'Identifier' ? [declaration.id] : [];
  }
  const identifiers: Identifier[] = [];
  for (const { id } of declaration.declarations) {
    walk(id, (node) => {
      if (node.type === 'Identifier' && variableOf(node)?.identifier === node)
        identifiers.push(node);
    });
  }
  return identifiers;
}

function exportNamed(
  m: Machine,
  node: ExportNamedDeclaration,
  frame: Frame,
  targets: readonly Thing[],
): void {
  const { declaration, specifiers, source } = node;
  if (node.exportKind === 'type') return;
  const offer = (name: string, read: (at: Node) => Value): void => {
    const get = m.native(node, (_, call) => read(call.node));
    for (const target of targets) target.define(name, UNDEFINED).accessor = { get };
  };
  const offerVariable = (name: string, local: Identifier): void => {
    const variable = variableOf(local);
    const cell = variable && frame.cellOf(variable);
    // The export shares the variable's cell, so importers see what is assigned later.
    if (cell) for (const target of targets) (target.fields ??= new Map()).set(name, cell);
  };

  if (declaration) {
    execute(m, declaration, frame);
    for (const identifier of declaredBy(declaration)) offerVariable(identifier.name, identifier);
  }
  const module = source && m.modules.import(source.value, node);
  for (const specifier of specifiers) {
    const name = nameOf(specifier.exported);
    if (specifier.type !== 'ExportSpecifier') offer(name, () => module ?? UNDEFINED);
    else if (module) offer(name, (at) => imported(m, module, nameOf(specifier.local), at));
    else offer(name, () => evaluate(m, specifier.local, frame));
  }
}

export function executeModuleStatement(m: Machine, node: Node, frame: Frame): void {
  const exports = (): Value => m.modules.exportsOf(m.modules.moduleOf(node));
  switch (node.type) {
    case 'ExportNamedDeclaration':
      return exportNamed(m, node, frame, exports().things);
    case 'ExportDefaultDeclaration':
      return setKeyed(
        m,
        exports(),
        constant('default'),
        evaluate(m, node.declaration, frame),
        node,
      );
    case 'ExportAllDeclaration': {
      if (node.exportKind === 'type') return;
      const module = m.modules.import(node.source.value, node);
      for (const target of exports().things) copyProperties(m, module, target, node, ['default']);
      return;
    }
    case 'TSExportAssignment': {
      const value = evaluate(m, node.expression, frame);
      return setKeyed(m, m.modules.moduleOf(node).value, constant('exports'), value, node);
    }
    case 'TSImportEqualsDeclaration':
      if (node.moduleReference.type !== 'TSExternalModuleReference') return;
      return bind(m, node.id, m.modules.import(node.moduleReference.expression.value, node), frame);
  }
}

export function declareEnum(m: Machine, node: TSEnumDeclaration, frame: Frame): void {
  const members = m.make('object', node);
  for (const { id, initializer } of node.members) {
    members.define(nameOf(id), initializer ? evaluate(m, initializer, frame) : NUMBER);
  }
  bind(m, node.id, members.value, frame);
}

export function declareNamespace(m: Machine, node: TSModuleDeclaration, frame: Frame): void {
  if (isAmbient(node) || node.body?.type !== 'TSModuleBlock') return;
  const namespace = m.make('object', node);
  bind(m, node.id, namespace.value, frame);
  for (const statement of node.body.body) {
    const isExport = statement.type === 'ExportNamedDeclaration';
    const declaration = isExport ? statement.declaration : statement;
    if (declaration?.type === 'FunctionDeclaration') evaluate(m, declaration, frame);
    if (isExport) exportNamed(m, statement, frame, [namespace]);
    else execute(m, statement, frame);
  }
}
