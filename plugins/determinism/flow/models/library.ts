import { callExternal } from './externals.js';
import { callBuiltinMethod, isBuiltinMethod } from './methods.js';

/**
 * The models of all that a project does not define. They call back into the interpreter, so it is
 * handed them and does not import them.
 */
export const LIBRARY = { callExternal, callBuiltinMethod, isBuiltinMethod };

export type Library = typeof LIBRARY;
