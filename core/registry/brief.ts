import { z } from 'zod';
import { isRecord } from '../config/merge.js';
import type { ToolDefinition } from '../plugin/tool.js';

/** How many items each list has lost, by its name. */
export type Omitted = Record<string, number>;

const INPUT = {
  detail: z.enum(['brief', 'full']).optional().describe('With dir, brief by default'),
};
const OUTPUT = {
  next: z.string().optional().describe('What to do now'),
  omitted: z.record(z.string(), z.int()).optional().describe('Items left out of a brief result'),
};

function extended(schema: z.ZodType, fields: z.ZodRawShape): z.ZodType {
  const object = schema as z.ZodObject;
  const lacking = Object.entries(fields).filter(([name]) => !(name in object.shape));
  return object.safeExtend(Object.fromEntries(lacking));
}

/** Gives a tool that can be brief the fields for that. */
export const withBriefFields = (tool: ToolDefinition): ToolDefinition =>
  tool.brief
    ? { ...tool, input: extended(tool.input, INPUT), output: extended(tool.output, OUTPUT) }
    : tool;

export const wantsBrief = (input: unknown): boolean =>
  isRecord(input) && input.dir !== undefined && input.detail !== 'full';

/** Cuts the lists of one brief result, and counts what it cuts. */
export class Shortener {
  private readonly counts: Omitted = {};

  get omitted(): Omitted | undefined {
    return Object.keys(this.counts).length > 0 ? this.counts : undefined;
  }

  first<Item>(name: string, items: readonly Item[], limit: number): Item[] {
    this.count(name, items.length - limit);
    return items.slice(0, limit);
  }

  count(name: string, lost: number): void {
    if (lost > 0) this.counts[name] = (this.counts[name] ?? 0) + lost;
  }
}
