import { defineTool, z } from '../core/index.js';

/** A tool with loose schemas, for tests that are about something else. */
export const tool = (name, handler = () => ({}), extra = {}) =>
  defineTool({
    name,
    description: `The ${name} tool.`,
    input: z.looseObject({}),
    output: z.looseObject({}),
    annotations: { readOnlyHint: true, openWorldHint: false },
    handler,
    ...extra,
  });

export const plugin = (id, parts = {}) => ({ id, apiVersion: 1, ...parts });
