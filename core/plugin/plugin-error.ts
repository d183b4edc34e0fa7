import { ToolError, type ToolErrorOptions } from '../errors.js';

/** A fault that stops start-up. The message always names the plugin. */
export function pluginError(
  code: string,
  plugin: string,
  problem: string,
  options?: ToolErrorOptions,
): ToolError {
  return new ToolError(code, `Plugin "${plugin}" ${problem}`, options);
}
