// Runs in Node's loader thread. See lend-package.ts.
import type { ResolveHook } from 'node:module';
import { PACKAGE_NAME } from '../package.js';

export const resolve: ResolveHook = async (specifier, context, next) => {
  try {
    return await next(specifier, context);
  } catch (error) {
    if (specifier.split('/')[0] !== PACKAGE_NAME) throw error;
    // A package can import itself by name.
    return next(specifier, { ...context, parentURL: import.meta.url });
  }
};
