// Reads from a contract's source which messages it is likely to act on.
import { parse } from '@babel/parser';
import {
  traverseFast,
  type MemberExpression,
  type Node,
  type OptionalMemberExpression,
} from '@babel/types';

const COMMAND_FIELD = /^(?:type|action|command|cmd|method|op|operation|service|kind)$/i;
const MESSAGE_NAME = /^[_#]?(?:msg|message|req|request|command|cmd|input|payload|body|op)$/i;
const MAX_ALIAS_DEPTH = 3;

export interface Vocabulary {
  /** The values that each field, such as `type`, is compared with. */
  commands: Map<string, Set<string>>;
  /** The paths that are read from a message, such as `data.amount`. */
  paths: string[][];
}

function nameOf(node: Node | null | undefined): string | undefined {
  if (node?.type === 'Identifier') return node.name;
  if (node?.type === 'PrivateName') return node.id.name;
  return node?.type === 'StringLiteral' ? node.value : undefined;
}

const isMember = (node: Node): node is MemberExpression | OptionalMemberExpression =>
  node.type === 'MemberExpression' || node.type === 'OptionalMemberExpression';

/** `this.a.b` gives [a, b], and anything but a chain of names gives nothing. */
function chainOf(node: Node): string[] {
  if (node.type === 'Identifier') return [node.name];
  if (!isMember(node) || (node.computed && node.property.type !== 'StringLiteral')) return [];
  return [...chainOf(node.object), nameOf(node.property) ?? ''];
}

const pathInMessage = ([root = '', ...path]: string[]): string[] =>
  MESSAGE_NAME.test(root) ? path : [];

/** Names are matched across all files and scopes. A wrong guess costs one idle round. */
class Reader {
  private readonly definitions = new Map<string, Node[]>();
  private readonly tests: { subject: Node; value: Node }[] = [];
  private readonly lookups: { table: Node; key: Node }[] = [];
  private readonly callees = new Set<Node>();
  private readonly paths: string[][] = [];

  visit(node: Node): void {
    if (node.type === 'VariableDeclarator' && node.init) this.declare(node.id, node.init);
    else if (node.type === 'ObjectProperty') this.define(node.key, node.value);
    else if (node.type === 'TSEnumMember' && node.initializer)
      this.define(node.id, node.initializer);
    else if (node.type === 'BinaryExpression' && /^[!=]==?$/.test(node.operator)) {
      const { left, right } = node;
      this.tests.push({ subject: left, value: right }, { subject: right, value: left });
    } else if (node.type === 'SwitchStatement') {
      for (const { test } of node.cases)
        if (test) this.tests.push({ subject: node.discriminant, value: test });
    } else if ('callee' in node) this.callees.add(node.callee);
    else if (isMember(node)) {
      if (node.computed) this.lookups.push({ table: node.object, key: node.property });
      if (!this.callees.has(node)) this.paths.push(pathInMessage(chainOf(node)));
    }
  }

  finish(): Vocabulary {
    const commands: Vocabulary['commands'] = new Map();
    const add = (subject: Node, findValues: () => string[]): void => {
      const field = this.fieldOf(subject);
      if (field === undefined) return;
      for (const value of findValues())
        commands.set(field, (commands.get(field) ?? new Set<string>()).add(value));
    };
    for (const { subject, value } of this.tests) add(subject, () => this.stringsOf(value));
    for (const { table, key } of this.lookups) add(key, () => this.keysOf(table));
    return { commands, paths: this.paths.filter((path) => path.length > 0) };
  }

  private declare(target: Node, value: Node): void {
    if (target.type !== 'ObjectPattern') return this.define(target, value);
    const chain = chainOf(value);
    for (const property of target.properties) {
      const name = property.type === 'ObjectProperty' ? nameOf(property.key) : undefined;
      if (name !== undefined) this.paths.push(pathInMessage([...chain, name]));
    }
  }

  private define(target: Node, value: Node): void {
    const name = nameOf(target);
    if (name === undefined) return;
    const known = this.definitions.get(name);
    if (known) known.push(value);
    else this.definitions.set(name, [value]);
  }

  private definitionsOf(node: Node): Node[] {
    return this.definitions.get(chainOf(node).at(-1) ?? '') ?? [];
  }

  /** The command field that an expression reads, as in `(msg && msg.type) || ''`. */
  private fieldOf(node: Node, depth = 0): string | undefined {
    if (node.type === 'LogicalExpression')
      return this.fieldOf(node.left, depth) ?? this.fieldOf(node.right, depth);
    const name = chainOf(node).at(-1) ?? '';
    const [alias] = node.type === 'Identifier' ? this.definitionsOf(node) : [];
    const aliased = alias && depth < MAX_ALIAS_DEPTH ? this.fieldOf(alias, depth + 1) : undefined;
    return aliased ?? (COMMAND_FIELD.test(name) ? name : undefined);
  }

  private stringsOf(node: Node): string[] {
    const name = chainOf(node).at(-1) ?? '';
    // `a.type === b.type` names no command, whatever is stored under that key elsewhere.
    const candidates = COMMAND_FIELD.test(name) ? [] : [node, ...this.definitionsOf(node)];
    return candidates.flatMap((each) => (each.type === 'StringLiteral' && each.value) || []);
  }

  private keysOf(table: Node): string[] {
    return this.definitionsOf(table)
      .flatMap((each) => (each.type === 'ObjectExpression' ? each.properties : []))
      .flatMap(
        (property) => ('key' in property && !property.computed && nameOf(property.key)) || [],
      );
  }
}

export function readVocabulary(sources: string[]): Vocabulary {
  const reader = new Reader();
  for (const source of sources) {
    try {
      const tree = parse(source, {
        sourceType: 'unambiguous',
        errorRecovery: true,
        plugins: ['typescript'],
      });
      traverseFast(tree, (node) => reader.visit(node));
    } catch {
      // The run itself reports a file that does not parse, if the contract loads it.
    }
  }
  return reader.finish();
}
