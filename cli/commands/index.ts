import type { AddCommand } from '../runtime.js';
import { addSettlement } from './add-settlement.js';
import { addCall } from './call.js';
import { addChat } from './chat.js';
import { addCheck } from './check.js';
import { addDefault } from './default.js';
import { addNew } from './new.js';
import { addServe } from './serve.js';
import { addSimulate } from './simulate.js';

/** In the order of --help. */
export const COMMANDS: readonly AddCommand[] = [
  addDefault,
  addServe,
  addNew,
  addCheck,
  addSimulate,
  addChat,
  addSettlement,
  // Any tool.
  addCall,
];
