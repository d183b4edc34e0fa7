import type { z } from 'zod';
import { clip } from './text.js';

const MAX_ISSUES = 8;

export function valueAt(root: unknown, path: readonly PropertyKey[]): unknown {
  let value = root;
  for (const key of path) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Record<PropertyKey, unknown>)[key];
  }
  return value;
}

export function formatPath(path: readonly PropertyKey[]): string {
  const steps = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`));
  return clip(steps.join('').replace(/^\./, ''), 120);
}

function describeIssue(issue: z.core.$ZodIssue, input: unknown): string {
  const field = formatPath(issue.path);
  const message = clip(issue.message.replace(/^Invalid input: /, ''), 400);
  if (field === '') return message;
  const isMissing = issue.code !== 'custom' && valueAt(input, issue.path) === undefined;
  return isMissing && message.startsWith('expected')
    ? `${field}: required (${message.replace(', received undefined', '')})`
    : `${field}: ${message}`;
}

/** One line that names each wrong field. Values are left out, as they may be secret or huge. */
export function describeIssues({ issues }: z.ZodError, input: unknown): string {
  const shown = issues.slice(0, MAX_ISSUES).map((issue) => describeIssue(issue, input));
  if (issues.length > MAX_ISSUES) shown.push(`and ${issues.length - MAX_ISSUES} more`);
  return `${shown.join('; ').replace(/\.$/, '')}.`;
}
