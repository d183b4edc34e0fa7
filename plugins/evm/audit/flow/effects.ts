import type { TypeName } from 'solidity-ast';
import type { Callable } from '../program.js';
import type { AnyNode } from '../syntax.js';
import type { BlockValue, Facts, Guard, Site, Slot, Value } from './values.js';

/** What has happened on the way to a point in the code. */
export interface Path {
  facts: Facts;
  /** The state, inputs and block values that conditions looked at. */
  checked: readonly string[];
  read: readonly string[];
  written: readonly string[];
  calls: readonly ExternalCall[];
  /** The state that was read since the last of those calls. */
  reread: readonly string[];
  /** Of that state, what was read before a test that reverts. */
  retested: readonly string[];
  /** Modifiers known by name only: from a library, or not at hand. */
  trustedModifiers: readonly string[];
}

interface Effect {
  site: Site;
  before: Path;
}

export interface ExternalCall extends Effect {
  kind: 'call' | 'delegatecall' | 'staticcall' | 'send' | 'transfer' | 'function';
  name: string;
  target: Value;
  ether?: Value;
  data: Value;
  canReenter: boolean;
  /** It returns false on failure, and does not revert. */
  reportsByResult: boolean;
}

export interface Write extends Effect {
  slot: Slot;
  type?: TypeName | null;
  value: Value;
  /** As with `+=`: it builds on the value that is there. */
  isUpdate: boolean;
}

/** Ether or tokens that leave the contract. */
export interface Payment extends Effect {
  to: Value;
  amount: Value;
  /** The contract's balance is tested afterwards, as after a flash loan. */
  isOwedBack?: boolean;
}

export const isDebit = ({ slot, value, isUpdate }: Write): boolean =>
  value.isDifference === true && (isUpdate || value.variables.includes(slot.variable));

/** Everything that one function can do, with its modifiers and the functions that it calls. */
export interface Run {
  entry: Callable;
  /** Anyone can call it after deployment. */
  isExposed: boolean;
  calls: ExternalCall[];
  writes: Write[];
  payments: Payment[];
  selfdestructs: Effect[];
  /** The way to its end, unless it always reverts. */
  end?: Path;
  /** Those that let some path go on. */
  guards: Set<Guard>;
  /** Block values put to use as chance. */
  draws: { site: Site; source: BlockValue }[];
  usedResults: Set<AnyNode>;
  checked: Set<string>;
}

export const isPayable = ({ entry }: Run): boolean =>
  entry.nodeType === 'FunctionDefinition' && entry.stateMutability === 'payable';
