import { KernelError, type KernelCode, type ToolError, type ToolErrorOptions } from '../errors.js';

/** A fault that stops start-up. The message always names the plugin. */
export function pluginError(
  code: KernelCode,
  plugin: string,
  problem: string,
  options?: ToolErrorOptions,
): ToolError {
  return new KernelError(code, `Plugin "${plugin}" ${problem}`, options);
}
