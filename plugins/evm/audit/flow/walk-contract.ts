import type { ContractDefinition, FunctionDefinition } from 'solidity-ast';
import { isCallable, type Callable, type Program } from '../program.js';
import { nameOfType } from '../syntax.js';
import type { Run } from './effects.js';
import { evaluate, lookUp } from './expressions.js';
import { invoke } from './functions.js';
import { Machine, TooComplex } from './machine.js';
import { UPGRADE_HOOK } from './names.js';
import { UNKNOWN, type BlockValue } from './values.js';

type StoredBlockValues = Map<string, readonly BlockValue[]>;

export interface Walk {
  runs: Run[];
  /** The functions that were too large to follow to their end. */
  unfinished: Callable[];
}

const signatureOf = ({ name, kind, parameters }: FunctionDefinition): string =>
  `${name || kind}(${parameters.parameters.map(({ typeName }) => nameOfType(typeName).replace(/^(u?int)$/, '$1256') || typeName?.nodeType).join()})`;

/** The functions that can be called from outside, without those that are overridden. */
function exposedFunctions(program: Program, contract: ContractDefinition): FunctionDefinition[] {
  if (contract.contractKind === 'library') return [];
  const bySignature = new Map<string, FunctionDefinition>();
  for (const { name, nodes } of program.lineageOf(contract).toReversed()) {
    for (const node of nodes) {
      if (node.nodeType !== 'FunctionDefinition' || !node.body) continue;
      // Before 0.4.22, a constructor bore its contract's name.
      const isConstructor = node.kind === 'constructor' || node.name === name;
      if (!isConstructor && /public|external/.test(node.visibility))
        bySignature.set(signatureOf(node), node);
    }
  }
  return [...bySignature.values()];
}

function walkFunction(machine: Machine): void {
  const { entry } = machine.run;
  const args = entry.parameters.parameters.map(({ name }) => ({ ...UNKNOWN, inputs: [name] }));
  const result = invoke(machine, entry, args, []);
  machine.use(result);
  machine.keepGuards();
  machine.run.end = machine.state?.path;
  if (nameOfType(result.type) === 'bool') machine.keepGuards(result.whenTrue);
}

function walkInitializers(machine: Machine): void {
  for (const node of machine.contract.nodes) {
    if (node.nodeType === 'VariableDeclaration' && node.value)
      machine.write(lookUp(machine, node), evaluate(machine, node.value), node);
  }
}

function walkOnce(program: Program, contract: ContractDefinition, stored: StoredBlockValues): Walk {
  const walk: Walk = { runs: [], unfinished: [] };
  const entered = new Set<Callable>();
  const start = (entry: Callable, isExposed: boolean, work = walkFunction): void => {
    const machine = new Machine(program, contract, { entry, isExposed }, stored);
    try {
      work(machine);
    } catch (error) {
      if (!(error instanceof TooComplex || error instanceof RangeError)) throw error;
      walk.unfinished.push(entry);
    }
    walk.runs.push(machine.run);
    for (const callable of machine.entered) entered.add(callable);
  };

  for (const entry of exposedFunctions(program, contract)) start(entry, true);
  // Constructors, and code that only a later heir would reach.
  const own = program
    .lineageOf(contract)
    .flatMap(({ nodes }) => nodes.filter(isCallable))
    .filter((node) => program.isOwn(node));
  const upgradeHook = own.find(({ name }) => name === UPGRADE_HOOK);
  if (upgradeHook?.body) start(upgradeHook, true);
  for (const entry of own) if (!entered.has(entry)) start(entry, false);
  if (own[0]) start(own[0], false, walkInitializers);
  return walk;
}

/** Walks every function, and again if one leaves a block value in storage for another to use. */
export function walkContract(program: Program, contract: ContractDefinition): Walk {
  const first = walkOnce(program, contract, new Map());
  const stored: StoredBlockValues = new Map();
  for (const { slot, value } of first.runs.flatMap(({ writes }) => writes)) {
    const sources = value.blockValues.map((source) => ({ ...source, isStored: true }));
    if (sources.length > 0)
      stored.set(slot.variable, [...(stored.get(slot.variable) ?? []), ...sources]);
  }
  return stored.size > 0 ? walkOnce(program, contract, stored) : first;
}
