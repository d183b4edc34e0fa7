import type { Function as FunctionNode, Node } from '@babel/types';

// Only code that runs is listed, so a walk never enters a type.
const TYPES_BY_KEYS: Record<string, string> = {
  body: 'Program BlockStatement ClassBody StaticBlock TSModuleBlock LabeledStatement',
  expression:
    'ExpressionStatement TSAsExpression TSSatisfiesExpression TSNonNullExpression ' +
    'TSTypeAssertion TSInstantiationExpression TSExportAssignment',
  argument:
    'ReturnStatement ThrowStatement UnaryExpression UpdateExpression AwaitExpression ' +
    'YieldExpression SpreadElement RestElement',
  elements: 'ArrayExpression ArrayPattern',
  properties: 'ObjectExpression ObjectPattern',
  expressions: 'SequenceExpression',
  'quasis expressions': 'TemplateLiteral',
  'left right': 'AssignmentExpression AssignmentPattern BinaryExpression LogicalExpression',
  'callee arguments': 'CallExpression OptionalCallExpression NewExpression',
  'object property': 'MemberExpression OptionalMemberExpression',
  'test consequent alternate': 'IfStatement ConditionalExpression',
  'id params body': 'FunctionDeclaration FunctionExpression',
  'params body': 'ArrowFunctionExpression',
  'key params body': 'ObjectMethod ClassMethod ClassPrivateMethod',
  'key value': 'ObjectProperty ClassProperty ClassPrivateProperty ClassAccessorProperty',
  'id superClass body': 'ClassDeclaration ClassExpression',
  declarations: 'VariableDeclaration',
  'id init': 'VariableDeclarator',
  'init test update body': 'ForStatement',
  'left right body': 'ForInStatement ForOfStatement',
  'test body': 'WhileStatement DoWhileStatement',
  'object body': 'WithStatement',
  'discriminant cases': 'SwitchStatement',
  'test consequent': 'SwitchCase',
  'block handler finalizer': 'TryStatement',
  'param body': 'CatchClause',
  'tag quasi': 'TaggedTemplateExpression',
  'specifiers source': 'ImportDeclaration',
  local: 'ImportSpecifier ImportDefaultSpecifier ImportNamespaceSpecifier ExportSpecifier',
  'declaration specifiers source': 'ExportNamedDeclaration',
  declaration: 'ExportDefaultDeclaration',
  source: 'ExportAllDeclaration',
  parameter: 'TSParameterProperty',
  'id members': 'TSEnumDeclaration',
  initializer: 'TSEnumMember',
  'id body': 'TSModuleDeclaration',
  id: 'TSImportEqualsDeclaration',
};

const CHILD_KEYS = new Map(
  Object.entries(TYPES_BY_KEYS).flatMap(([keys, types]) =>
    types.split(' ').map((type) => [type, keys.split(' ')] as const),
  ),
);

export function forEachChild(node: Node, visit: (child: Node, parent: Node) => void): void {
  const keys = CHILD_KEYS.get(node.type);
  if (!keys) return;
  for (const key of keys) {
    const child = (node as unknown as Record<string, Node | (Node | null)[] | null>)[key];
    if (Array.isArray(child)) {
      for (const item of child) if (item) visit(item, node);
    } else if (child) {
      visit(child, node);
    }
  }
}

/** Visits a node and all below it, parents first. */
export function walk(root: Node, visit: (node: Node, parent: Node | undefined) => void): void {
  const enter = (node: Node, parent?: Node): void => {
    visit(node, parent);
    forEachChild(node, enter);
  };
  enter(root);
}

export function isFunction(node: Node): node is FunctionNode {
  return 'params' in node && 'body' in node;
}

/** `declare const Date` only describes a global, and must not hide it. */
export function isAmbient(node: Node): boolean {
  return (node as { declare?: boolean }).declare === true;
}
