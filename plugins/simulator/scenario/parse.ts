import { describeIssues, parseForgiving, type ToolError, type z } from '../../../core/index.js';
import { SimulatorError } from '../errors.js';

export function invalidScenario(message: string, hint?: string): ToolError {
  return new SimulatorError('INVALID_SCENARIO', message, {
    hint: hint ?? 'The fields are listed in docs/simulator.md.',
  });
}

/** `label` starts the error message: "The round", "The scenario a.json". */
export function parse<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  label: string,
): z.output<Schema> {
  const result = parseForgiving(schema, value);
  if (result.success) return result.data;
  throw invalidScenario(`${label} is not valid: ${describeIssues(result.error, value)}`);
}
