import type { Severity } from '../../../hotpocket/index.js';
import type { InvalidCase } from '../../testing.js';

/** One case for each expression: sending it to a user gives one finding. */
export function sent(severity: Severity, expressions: readonly string[]): InvalidCase[] {
  return expressions.map((expression) => ({
    name: expression,
    body: `await user.send({ value: ${expression} });`,
    findings: [{ line: 1, severity }],
  }));
}
