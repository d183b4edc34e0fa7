import type { Function as FunctionNode, Identifier, Node, Program } from '@babel/types';
import type { Binding } from '../rule-context.js';
import { forEachChild, isAmbient } from './children.js';

export interface Variable extends Binding {
  /** The function or program whose activation holds the variable, and its place there. */
  readonly owner: Node;
  readonly slot: number;
  readonly references: Identifier[];
}

// Kept on the node, since the analysis looks it up at every step.
type Resolved = Identifier & { variable?: Variable };

export function variableOf(identifier: Identifier): Variable | undefined {
  return (identifier as Resolved).variable;
}

class Scope {
  variables: Map<string, Variable> | undefined;
  readonly functionScope: Scope;
  slots = 0;

  constructor(
    readonly parent: Scope | undefined,
    readonly owner: Node,
  ) {
    this.functionScope = parent?.owner === owner ? parent.functionScope : this;
  }

  declare(identifier: Identifier, kind: Binding['kind']): void {
    const { name } = identifier;
    let variable = (this.variables ??= new Map<string, Variable>()).get(name);
    if (!variable) {
      const slot = this.functionScope.slots++;
      const isModuleLevel = !this.parent;
      variable = { name, kind, identifier, isModuleLevel, references: [], owner: this.owner, slot };
      this.variables.set(name, variable);
    }
    (identifier as Resolved).variable = variable;
  }

  find(name: string): Variable | undefined {
    return this.variables?.get(name) ?? this.parent?.find(name);
  }
}

class ScopePass {
  private scope: Scope;
  // Resolved last, because a declaration may follow its use.
  private readonly uses: Identifier[] = [];
  private readonly useScopes: Scope[] = [];

  constructor(private readonly program: Program) {
    this.scope = new Scope(undefined, program);
  }

  run(): void {
    forEachChild(this.program, this.visit);
    this.uses.forEach((identifier, index) => {
      const variable = this.useScopes[index]?.find(identifier.name);
      (identifier as Resolved).variable = variable;
      variable?.references.push(identifier);
    });
  }

  private readonly visit = (node: Node): void => {
    switch (node.type) {
      case 'Identifier':
        this.uses.push(node);
        this.useScopes.push(this.scope);
        return;
      // The commonest nodes skip the table of children, which is slow to look into.
      case 'StringLiteral':
      case 'NumericLiteral':
      case 'ThisExpression':
        return;
      case 'CallExpression':
      case 'NewExpression':
        this.visit(node.callee);
        for (const argument of node.arguments) this.visit(argument);
        return;
      case 'ExpressionStatement':
        return this.visit(node.expression);
      case 'ReturnStatement':
      case 'AwaitExpression':
      case 'UnaryExpression':
      case 'ThrowStatement':
        if (node.argument) this.visit(node.argument);
        return;
      case 'ObjectExpression':
        for (const property of node.properties) this.visit(property);
        return;
      case 'ArrayExpression':
        for (const element of node.elements) if (element) this.visit(element);
        return;
      case 'IfStatement':
        this.visit(node.test);
        this.visit(node.consequent);
        if (node.alternate) this.visit(node.alternate);
        return;
      case 'LogicalExpression':
      case 'BinaryExpression':
      case 'AssignmentExpression':
        this.visit(node.left);
        return this.visit(node.right);
      case 'MemberExpression':
      case 'OptionalMemberExpression':
        this.visit(node.object);
        if (node.computed) this.visit(node.property);
        return;
      case 'ObjectProperty':
      case 'ClassProperty':
      case 'ClassAccessorProperty':
        if (node.computed) this.visit(node.key);
        if (node.value) this.visit(node.value);
        return;
      case 'VariableDeclaration':
        if (isAmbient(node)) return;
        for (const { id, init } of node.declarations) {
          this.declare(id, node.kind === 'var' || node.kind === 'let' ? node.kind : 'const');
          if (init) this.visit(init);
        }
        return;
      case 'FunctionDeclaration':
        if (node.id) this.scope.declare(node.id, 'function');
        return this.visitFunction(node);
      case 'ObjectMethod':
      case 'ClassMethod':
        if (node.computed) this.visit(node.key);
        return this.visitFunction(node);
      case 'ArrowFunctionExpression':
      case 'ClassPrivateMethod':
        return this.visitFunction(node);
      case 'FunctionExpression':
        return this.inBlock(() => {
          if (node.id) this.scope.declare(node.id, 'function');
          this.visitFunction(node);
        });
      case 'ClassDeclaration':
        if (isAmbient(node)) return;
        if (node.id) this.scope.declare(node.id, 'class');
        if (node.superClass) this.visit(node.superClass);
        return this.visit(node.body);
      case 'ClassExpression':
        return this.inBlock(() => {
          if (node.id) this.scope.declare(node.id, 'class');
          if (node.superClass) this.visit(node.superClass);
          this.visit(node.body);
        });
      case 'CatchClause':
        return this.inBlock(() => {
          if (node.param) this.declare(node.param, 'catch');
          this.visit(node.body);
        });
      case 'BlockStatement':
      case 'StaticBlock':
      case 'TSModuleBlock':
      case 'ForStatement':
      case 'ForInStatement':
      case 'ForOfStatement':
      case 'SwitchStatement':
        return this.inBlock(() => forEachChild(node, this.visit));
      case 'ImportSpecifier':
      case 'ImportDefaultSpecifier':
      case 'ImportNamespaceSpecifier':
        return this.scope.declare(node.local, 'import');
      case 'TSImportEqualsDeclaration':
        return this.scope.declare(node.id, 'import');
      case 'TSEnumDeclaration':
      case 'TSModuleDeclaration':
        if (isAmbient(node) || node.id.type !== 'Identifier') return;
        this.scope.declare(node.id, 'const');
        return forEachChild(node, this.visit);
      default:
        forEachChild(node, this.visit);
    }
  };

  private inBlock(visitInside: () => void): void {
    const outer = this.scope;
    this.scope = new Scope(outer, outer.owner);
    visitInside();
    this.scope = outer;
  }

  private visitFunction(node: FunctionNode): void {
    const outer = this.scope;
    this.scope = new Scope(outer, node);
    for (const parameter of node.params) this.declare(parameter, 'parameter');
    if (node.body.type === 'BlockStatement')
      for (const statement of node.body.body) this.visit(statement);
    else this.visit(node.body);
    this.scope = outer;
  }

  private declare(pattern: Node, kind: Binding['kind']): void {
    switch (pattern.type) {
      case 'Identifier':
        return (kind === 'var' ? this.scope.functionScope : this.scope).declare(pattern, kind);
      case 'AssignmentPattern':
        this.declare(pattern.left, kind);
        return this.visit(pattern.right);
      case 'ObjectProperty':
        if (pattern.computed) this.visit(pattern.key);
        return this.declare(pattern.value, kind);
      default:
        forEachChild(pattern, (part) => this.declare(part, kind));
    }
  }
}

/** Links every identifier of a program to its variable. */
export function resolveScopes(program: Program): void {
  new ScopePass(program).run();
}
