import { z } from 'zod';
import { messageOf } from '../errors.js';
import { pluginError } from '../plugin/plugin-error.js';
import type { ToolAnnotations, ToolDefinition } from '../plugin/tool.js';

export interface ObjectSchema {
  [keyword: string]: unknown;
  type: 'object';
  properties?: Record<string, object>;
  required?: string[];
}

/** A tool as `tools/list` gives it. */
export interface ToolInfo {
  name: string;
  title: string;
  description: string;
  inputSchema: ObjectSchema;
  outputSchema: ObjectSchema;
  annotations: ToolAnnotations;
  _meta?: { examples: readonly string[] };
}

function toJsonSchema(tool: ToolDefinition, io: 'input' | 'output', plugin: string): ObjectSchema {
  const refuse = (reason: string): Error =>
    pluginError('PLUGIN_INVALID', plugin, `cannot list the ${io} of "${tool.name}": ${reason}.`, {
      hint: 'Use z.object() of JSON values. Send big integers and dates as strings.',
    });
  let schema: z.core.JSONSchema.BaseSchema;
  try {
    schema = z.toJSONSchema(tool[io], {
      io,
      override: ({ jsonSchema }) => {
        // Clients that validate with draft 7 would apply `items` to the tuple's own members.
        if (jsonSchema.prefixItems) delete jsonSchema.items;
        // zod's bounds on every integer tell a model nothing, and cost it tokens.
        if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
        if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      },
    });
  } catch (error) {
    throw refuse(messageOf(error));
  }
  if (schema.type !== 'object') throw refuse('MCP needs an object at the top');
  // JSON Schema 2020-12 is MCP's default, and naming it upsets draft 7 validators.
  delete schema.$schema;
  return { ...schema } as ObjectSchema;
}

function titleFrom(name: string): string {
  const words = name.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[_-]+/g, ' ');
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}

export function describeTool(
  tool: ToolDefinition,
  pluginId: string,
  hasFolders: boolean,
): ToolInfo {
  const { name, description } = tool;
  const annotations = { ...tool.annotations, ...(hasFolders && tool.withFolders) };
  const title = annotations.title ?? titleFrom(name);
  return {
    name,
    title,
    description,
    inputSchema: toJsonSchema(tool, 'input', pluginId),
    outputSchema: toJsonSchema(tool, 'output', pluginId),
    annotations: { title, idempotentHint: annotations.readOnlyHint, ...annotations },
  };
}
