import type {
  BinaryExpression,
  CallExpression,
  CatchClause,
  MemberExpression,
  Node,
  ObjectPattern,
  OptionalCallExpression,
  OptionalMemberExpression,
} from '@babel/types';
import type { Rewrite } from './rewrite.js';

type Member = MemberExpression | OptionalMemberExpression;
type Call = CallExpression | OptionalCallExpression;

const EQUALITY = new Set(['===', '!==', '==', '!=']);
const ORDER = new Set(['<', '<=', '>', '>=']);
/** Methods that hold their receiver against their first argument. */
const ASKING = new Set([
  ...['has', 'get', 'delete', 'includes', 'indexOf', 'hasOwnProperty'],
  ...['emit', 'listenerCount', 'listeners'],
  ...['startsWith', 'endsWith', 'split', 'test', 'exec', 'match'],
]);
const ASKING_FUNCTIONS = /^(?:Object\.hasOwn|Reflect\.(?:has|get)|hasOwnProperty\.call)$/;
const TYPE_TESTS =
  /^(?:(?:Number|Array)\.\w+|Buffer\.isBuffer|Number|BigInt|parse(?:Int|Float)|is(?:NaN|Finite))$/;
/** Not data. Node also finds a module's exports by the text `exports.name`. */
const NAMESPACE = /^(?:[A-Z][a-z]+|JSON|module|exports|require|process|console)$/;

const isMember = (node: Node): node is Member =>
  node.type === 'MemberExpression' || node.type === 'OptionalMemberExpression';

/** The last name of `a`, `a.b.c` or a compiler's `(0, a.b)`. */
function nameOf(node: Node | undefined): string {
  if (!node) return '';
  if (node.type === 'Identifier') return node.name;
  if (node.type === 'SequenceExpression') return nameOf(node.expressions.at(-1));
  return isMember(node) && !node.computed ? nameOf(node.property) : '';
}

/** Wrapping the `a?.b` of `a?.b.c` would end the chain, which then throws. */
const canWrapObject = (node: Member): boolean =>
  node.object.type !== 'Super' && (node.optional === true || !/^Optional/.test(node.object.type));

const isValue = (node: Node | undefined): node is Node =>
  node !== undefined && node.type !== 'SpreadElement' && node.type !== 'PrivateName';

/**
 * Hands the operands of comparisons, look-ups and property reads to assets/node/watch.js. Each
 * passes through a call that gives it back, so the operation itself stays as it was written.
 */
export class Watches {
  constructor(
    private readonly rewrite: Rewrite,
    private readonly probe: string,
    private readonly nextSite: () => number,
    /** Whether a property that an object lacks may be one that the input should have. */
    private readonly mayCopyInput: boolean,
  ) {}

  add(node: Node, parent?: Node): void {
    switch (node.type) {
      case 'BinaryExpression':
        return parent?.type === 'ForStatement' ? undefined : this.binary(node);
      case 'SwitchStatement': {
        const held = this.hold(node.discriminant);
        for (const { test } of node.cases)
          if (test) this.pass(test, 'equal', this.nextSite(), held);
        return;
      }
      case 'MemberExpression':
      case 'OptionalMemberExpression':
        return parent?.type === 'AssignmentExpression' &&
          parent.operator === '=' &&
          parent.left === node
          ? undefined
          : this.member(node);
      case 'CallExpression':
      case 'OptionalCallExpression':
        return this.call(node);
      case 'ObjectPattern':
        return this.mayCopyInput ? this.pattern(node) : undefined;
      case 'CatchClause':
        return this.catchClause(node);
      case 'ForOfStatement':
        return this.pass(node.right, 'touch', this.nextSite());
      case 'UnaryExpression':
        return node.operator === 'typeof' ? this.typeOf(node, node.argument) : undefined;
    }
  }

  private pass(node: Node, method: string, ...leading: (string | number)[]): void {
    const args = leading.map((value) => `${JSON.stringify(value)},`).join('');
    this.rewrite.wrap(node, `(${this.probe}.${method}(${args}(`, ')))');
  }

  /** Keeps the first operand until the second is known. Gives the site. */
  private hold(node: Node): number {
    const site = this.nextSite();
    this.pass(node, 'hold', site);
    return site;
  }

  private binary({ operator, left, right }: BinaryExpression): void {
    const isWatched =
      EQUALITY.has(operator) || ORDER.has(operator) || ['in', '%'].includes(operator);
    const isTypeTest = [left, right].some(
      (side) => side.type === 'UnaryExpression' && side.operator === 'typeof',
    );
    if (!isWatched || isTypeTest || !isValue(left)) return;
    const site = this.hold(left);
    if (operator === 'in') this.pass(right, 'within', site);
    else if (operator === '%') this.pass(right, 'remainder', site);
    else if (ORDER.has(operator)) this.pass(right, 'order', site, operator);
    else this.pass(right, 'equal', site, site);
  }

  private member(node: Member): void {
    const { object, property, computed } = node;
    if (!canWrapObject(node) || !isValue(property)) return;
    if (computed) return this.pass(property, 'key', this.hold(object));
    if (!this.mayCopyInput || (object.type === 'Identifier' && NAMESPACE.test(object.name))) return;
    this.pass(object, 'get', this.nextSite(), nameOf(property));
  }

  private call(node: Call): void {
    const { callee } = node;
    const [first, second] = node.arguments;
    if (!isValue(first)) return;
    const name = nameOf(callee);
    const fullName = isMember(callee) ? `${nameOf(callee.object)}.${name}` : name;
    if (ASKING_FUNCTIONS.test(fullName)) {
      if (isValue(second)) this.pass(second, 'key', this.hold(first));
    } else if (TYPE_TESTS.test(fullName)) {
      this.pass(first, 'touch', this.nextSite());
    } else if (name === 'deserialize' && node.type === 'CallExpression') {
      this.pass(node, 'deserialized');
    } else if (fullName === 'Buffer.from' && second?.type === 'StringLiteral') {
      this.pass(first, 'decode', this.nextSite(), second.value);
    } else if (isMember(callee) && ASKING.has(name) && canWrapObject(callee)) {
      this.pass(first, 'ask', this.hold(callee.object), name);
    }
  }

  /** A parameter's object has no name to watch, but a default runs when the property is missing. */
  private pattern({ properties }: ObjectPattern): void {
    for (const property of properties) {
      if (property.type !== 'ObjectProperty' || property.computed) continue;
      const { key, value } = property;
      const name = key.type === 'StringLiteral' ? key.value : nameOf(key);
      const miss = `${this.probe}.miss(${this.nextSite()},${JSON.stringify(name)})`;
      if (value.type === 'AssignmentPattern') this.rewrite.wrap(value.right, `(${miss},`, ')');
      else this.rewrite.wrap(value, '', `=${miss}`);
    }
  }

  private catchClause({ param, body }: CatchClause): void {
    if (param && param.type !== 'Identifier') return;
    const note = `${this.probe}.caught(${this.nextSite()},${param?.name ?? '__error'});`;
    this.rewrite.wrap(body, `${param ? '' : '(__error)'}{${note}`, '}');
  }

  private typeOf(node: Node, argument: Node): void {
    if (argument.type !== 'Identifier') return this.pass(argument, 'touch', this.nextSite());
    // The name may be undeclared.
    const touch = `${this.probe}.touch(${this.nextSite()},${argument.name})`;
    this.rewrite.wrap(node, `(typeof ${argument.name}!="undefined"&&${touch},`, ')');
  }
}
