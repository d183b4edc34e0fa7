import type { AddCommand } from '../runtime.js';
import { addCall } from './call.js';
import { addDefault } from './default.js';

/** In the order of --help. */
export const COMMANDS: readonly AddCommand[] = [
  addDefault,
  // Any tool.
  addCall,
];
