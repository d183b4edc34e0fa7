import { reentrancy } from './reentrancy.js';
import { txOrigin } from './tx-origin.js';
import { uncheckedCall } from './unchecked-call.js';
import { unguardedDelegatecall } from './unguarded-delegatecall.js';
import { unguardedSelfdestruct } from './unguarded-selfdestruct.js';
import { unguardedSetter } from './unguarded-setter.js';
import { unguardedWithdrawal } from './unguarded-withdrawal.js';
import { weakRandomness } from './weak-randomness.js';

export const RULES = [
  reentrancy,
  txOrigin,
  uncheckedCall,
  unguardedDelegatecall,
  unguardedSelfdestruct,
  unguardedSetter,
  unguardedWithdrawal,
  weakRandomness,
];
