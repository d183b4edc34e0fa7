import type {
  ContractDefinition,
  Expression,
  FunctionCall,
  FunctionDefinition,
  MemberAccess,
} from 'solidity-ast';
import { dottedName, nameOfType, typeNamed } from '../syntax.js';
import { blockValue, evaluate, globalNamed, isInMemory, locate } from './expressions.js';
import { callContract, callLowLevel, isLowLevel, type CallOptions } from './external-calls.js';
import { invoke, isRunning } from './functions.js';
import type { Machine } from './machine.js';
import {
  soundsLikeAccessCheck,
  soundsLikeBurn,
  soundsLikeCheck,
  soundsLikePermission,
  soundsLikeProof,
} from './names.js';
import { takeRemainder } from './operators.js';
import { CONSTANT, derivedFrom, hashOf, isCaller, UNKNOWN, type Value } from './values.js';

const HASHES = /^(keccak256|sha256|sha3|ripemd160)$/;

/** The callee without `{value: v}`, or the older `.value(v)`, and what those said. */
function splitOptions(node: Expression, options: CallOptions = {}): [Expression, CallOptions] {
  if (node.nodeType === 'FunctionCallOptions') {
    const given = Object.fromEntries(node.names.map((name, index) => [name, node.options[index]]));
    return splitOptions(node.expression, { ...options, ...given });
  }
  if (node.nodeType === 'FunctionCall' && node.expression.nodeType === 'MemberAccess') {
    const { memberName, expression } = node.expression;
    if (memberName === 'value' || memberName === 'gas')
      return splitOptions(expression, { ...options, [memberName]: node.arguments[0] });
  }
  return [node, options];
}

/** Without types, overloads are told apart by their count of arguments, then by the types at hand. */
function chooseOverload(
  machine: Machine,
  name: string,
  args: readonly Value[],
  scope: readonly ContractDefinition[],
): FunctionDefinition | undefined {
  const candidates = machine.program
    .membersNamed(name, scope)
    .filter((member) => member.nodeType === 'FunctionDefinition')
    .filter(
      (member) =>
        member.body &&
        member.parameters.parameters.length === args.length &&
        !isRunning(machine, member),
    );
  const family = (type: Value['type']): string => nameOfType(type).replace(/^.*\.|\d+$/g, '');
  const fits = ({ parameters }: FunctionDefinition): boolean =>
    parameters.parameters.every(
      ({ typeName }, index) => !args[index]?.type || family(args[index].type) === family(typeName),
    );
  return candidates.find(fits) ?? candidates[0];
}

function convert(machine: Machine, node: FunctionCall, typeName: string, value: Value): Value {
  if (/^u?int/.test(typeName))
    machine.draw(value, node, ({ isClock, name }) => !isClock && name !== 'block.coinbase');
  return { ...value, type: typeNamed(typeName) };
}

function callBuiltin(
  machine: Machine,
  node: FunctionCall,
  name: string,
  args: readonly Value[],
): Value | undefined {
  const [first = UNKNOWN] = args;
  const result = derivedFrom(...args);
  if (HASHES.test(name)) return hashOf(result);
  if (/^abi\.encode(With|Call)/.test(name) && first.inputs.length === 0)
    return { ...result, is: 'fixedCall' };
  switch (name) {
    case 'require':
    case 'assert':
      machine.check(first);
      machine.insist();
      machine.assume(first.whenTrue);
      return UNKNOWN;
    case 'revert':
      machine.state = undefined;
      return UNKNOWN;
    case 'selfdestruct':
    case 'suicide':
      machine.selfdestruct(node);
      return UNKNOWN;
    case 'blockhash':
    case 'block.blockhash':
      return blockValue(machine, 'blockhash', node);
    case 'gasleft':
      return blockValue(machine, name, node);
    case 'addmod':
    case 'mulmod':
      if (node.arguments[2]) takeRemainder(machine, node, result, node.arguments[2]);
      return result;
    case 'type':
      return CONSTANT;
    default:
      return name.startsWith('abi.') ? result : undefined;
  }
}

/** Signatures and proofs are known by name, since their arithmetic shows nothing. */
function callVerifier(machine: Machine, node: FunctionCall, name: string): Value | undefined {
  if (/^(ecrecover|recover)$/.test(name))
    return { ...UNKNOWN, is: 'signer', type: typeNamed('address'), inputs: ['msg.signer'] };
  return soundsLikeProof(name)
    ? { ...UNKNOWN, whenTrue: machine.guard('identity', node) }
    : undefined;
}

/** A function whose body is not at hand. */
function callUnknown(
  machine: Machine,
  node: FunctionCall,
  name: string,
  args: readonly Value[],
): Value {
  const result = derivedFrom(...args);
  machine.use(result);
  if (name === '_msgSender') return globalNamed('msg.sender');
  const caller = args.find(isCaller);
  if (caller && soundsLikeBurn(name)) {
    const slot = { variable: 'the balance that is burnt', keys: [caller] };
    machine.write({ ...UNKNOWN, slot }, { ...result, isDifference: true }, node, true);
  }
  if (soundsLikeAccessCheck(name) || (soundsLikeCheck(name) && args.some(isCaller)))
    machine.assume(machine.guard('identity', node, [], args));
  const asksOfCaller = args.some(isCaller)
    ? soundsLikePermission(name) || name === 'contains'
    : args.length === 0 && soundsLikePermission(name);
  // What it returns may as well come from state, as with `ownerOf(id)`.
  const inputs = /^_?(owner|get)|Of$/.test(name) ? [] : result.inputs;
  return asksOfCaller
    ? { ...UNKNOWN, whenTrue: machine.guard('identity', node, [], args) }
    : { ...result, inputs, results: [] };
}

function callInternal(
  machine: Machine,
  node: FunctionCall,
  name: string,
  args: readonly Value[],
  scope: readonly ContractDefinition[],
): Value {
  const callee = chooseOverload(machine, name, args, scope);
  const isAudited =
    callee &&
    machine.program.isOwn(callee) &&
    machine.program.ownerOf(callee)?.contractKind !== 'library';
  const verified = isAudited ? undefined : callVerifier(machine, node, name);
  if (verified) return verified;
  if (!callee) return callUnknown(machine, node, name, args);
  const named = callee.parameters.parameters.map(
    (parameter) => args[node.names.indexOf(parameter.name)] ?? UNKNOWN,
  );
  return invoke(
    machine,
    callee,
    node.names.length === args.length ? named : args,
    machine.siteOf(node),
  );
}

function callNamed(
  machine: Machine,
  node: FunctionCall,
  name: string,
  args: readonly Value[],
): Value {
  const { program, scope } = machine;
  const [first] = args;
  const isFunction = program
    .membersNamed(name, scope)
    .some(({ nodeType }) => nodeType === 'FunctionDefinition');
  if (isFunction && !program.contractNamed(name))
    return callInternal(machine, node, name, args, scope);
  if (program.structNamed(name)) return { ...derivedFrom(...args), type: typeNamed(name) };
  if (first && args.length === 1 && /^[A-Z]/.test(name)) return convert(machine, node, name, first);
  return callInternal(machine, node, name, args, scope);
}

function callMember(
  machine: Machine,
  node: FunctionCall,
  callee: MemberAccess,
  args: readonly Value[],
  options: CallOptions,
): Value {
  const { program, scope, frame } = machine;
  const { memberName: name, expression } = callee;
  const baseName = dottedName(expression);
  if (baseName === 'super') {
    const position = scope.findIndex((contract) => contract === program.ownerOf(frame.callable));
    return callInternal(machine, node, name, args, scope.slice(position + 1));
  }
  const [to, amount] = args.slice(-2);
  if (to && amount && /^(transfer|safeTransfer)$/.test(name)) machine.pay(to, amount, node);
  const isVariable =
    machine.state?.locals.has(baseName) || program.membersNamed(baseName, scope).length > 0;
  if (/^[A-Z]\w*$/.test(baseName) && !isVariable) {
    const contract = program.contractNamed(baseName);
    return callInternal(machine, node, name, args, contract ? program.lineageOf(contract) : []);
  }

  const target = locate(machine, expression);
  if ((name === 'push' || name === 'pop') && !program.isContractType(target.type)) {
    if (!isInMemory(machine, expression)) machine.write(target, derivedFrom(...args), node, true);
    return UNKNOWN;
  }
  if (isLowLevel(machine, name, target, args))
    return callLowLevel(machine, node, name, target, args, options);
  const libraries = program.librariesUsedIn(scope);
  const isDeclared =
    program.isContractType(target.type) && program.declarationIn(target.type, name);
  if (!isDeclared && chooseOverload(machine, name, [target, ...args], libraries)) {
    return callInternal(machine, node, name, [target, ...args], libraries);
  }
  if (program.isContractType(target.type))
    return callContract(machine, node, name, target, args, options);

  if (target.slot) machine.note('read', [target.slot.variable]);
  if (name === 'mod' && node.arguments[0]) takeRemainder(machine, node, target, node.arguments[0]);
  return callInternal(machine, node, name, [target, ...args], []);
}

export function evaluateCall(machine: Machine, node: FunctionCall): Value {
  const [callee, options] = splitOptions(node.expression);
  const args = node.arguments.map((argument) => evaluate(machine, argument));
  if (callee.nodeType === 'ElementaryTypeNameExpression')
    return convert(machine, node, callee.typeName.name, args[0] ?? UNKNOWN);
  if (callee.nodeType === 'NewExpression')
    return { ...UNKNOWN, is: 'created', type: callee.typeName };
  const builtin = callBuiltin(machine, node, dottedName(callee), args);
  if (builtin) return builtin;
  if (callee.nodeType === 'Identifier') return callNamed(machine, node, callee.name, args);
  return callee.nodeType === 'MemberAccess'
    ? callMember(machine, node, callee, args, options)
    : derivedFrom(...args);
}
