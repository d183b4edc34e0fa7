import type { Expression, FunctionCall } from 'solidity-ast';
import { nameOfType } from '../syntax.js';
import type { ExternalCall } from './effects.js';
import { evaluate } from './expressions.js';
import type { Machine } from './machine.js';
import { soundsLikeView } from './names.js';
import { derivedFrom, isCaller, OWN_BALANCE, UNKNOWN, type Value } from './values.js';

// With so little gas, the callee cannot write to storage.
const STIPEND = 2300;
const TOKEN_MOVES = /^(transfer|transferFrom)$/;
const KINDS = new Map<string, ExternalCall['kind']>([
  ['call', 'call'],
  ['delegatecall', 'delegatecall'],
  ['callcode', 'delegatecall'],
  ['staticcall', 'staticcall'],
  ['send', 'send'],
  ['transfer', 'transfer'],
]);
/** OpenZeppelin's wrappers, for when their source is not at hand. They revert on failure. */
const WRAPPERS = new Map<string, ExternalCall['kind']>([
  ['sendValue', 'call'],
  ['functionCall', 'call'],
  ['functionDelegateCall', 'delegatecall'],
]);

export interface CallOptions {
  value?: Expression;
  gas?: Expression;
}

export function isLowLevel(
  { program }: Machine,
  name: string,
  target: Value,
  args: readonly Value[],
): boolean {
  if (WRAPPERS.has(name)) return !program.contractNamed('Address');
  if (!KINDS.has(name) || program.declarationIn(target.type, name)) return false;
  return name === 'send' || name === 'transfer' ? args.length === 1 : true;
}

export function callLowLevel(
  machine: Machine,
  node: FunctionCall,
  name: string,
  target: Value,
  args: readonly Value[],
  options: CallOptions,
): Value {
  const kind = KINDS.get(name) ?? WRAPPERS.get(name) ?? 'call';
  const paysArgument = /^(send|transfer)/.test(name);
  const ether = paysArgument ? args[0] : options.value && evaluate(machine, options.value);
  const isStarved =
    options.gas?.nodeType === 'Literal' &&
    Number(options.gas.value?.replaceAll('_', '')) <= STIPEND;
  const reportsByResult = KINDS.has(name) && kind !== 'transfer';
  const data = { ...derivedFrom(...args), is: args[0]?.is };
  const canReenter = kind === 'call' && !isStarved && target.is !== 'this';
  machine.call({ kind, name, target, ether, data, canReenter, reportsByResult }, node);
  const success = { ...UNKNOWN, results: [node] };
  return { ...success, parts: [success, UNKNOWN] };
}

export function callContract(
  machine: Machine,
  node: FunctionCall,
  name: string,
  target: Value,
  args: readonly Value[],
  options: CallOptions,
): Value {
  const declared = machine.program.declarationIn(target.type, name);
  const callee = declared?.nodeType === 'FunctionDefinition' ? declared : undefined;
  const isView = declared
    ? !callee || /view|pure/.test(callee.stateMutability)
    : soundsLikeView(name);
  const type = callee?.returnParameters.parameters[0]?.typeName;
  const result = { ...UNKNOWN, type, variables: target.variables };

  if (name === 'balanceOf' && args[0]?.is === 'this') return { ...OWN_BALANCE, type };
  if (isView) {
    // As in `authority.canCall(msg.sender)`, but not `token.balanceOf(msg.sender)`.
    const givesVerdict = callee ? nameOfType(type) === 'bool' : !/Of$|^allowance$/.test(name);
    const isGuard = givesVerdict && args.some(isCaller) && target.inputs.length === 0;
    const vetted = givesVerdict && target.inputs.length === 0 ? derivedFrom(...args).inputs : [];
    return {
      ...result,
      inputs: target.inputs,
      whenTrue: isGuard
        ? machine.guard('identity', node, target.variables, args)
        : { guards: [], vetted },
    };
  }
  const ether = options.value && evaluate(machine, options.value);
  const reportsByResult =
    TOKEN_MOVES.test(name) &&
    (callee ? nameOfType(type) === 'bool' : !/721|NFT/i.test(nameOfType(target.type)));
  const canReenter = target.is !== 'this' && target.is !== 'created';
  machine.call(
    {
      kind: 'function',
      name,
      target,
      ether,
      data: derivedFrom(...args),
      canReenter,
      reportsByResult,
    },
    node,
  );
  return { ...result, results: [node] };
}
