import { z } from 'zod';
import { describeIssues } from '../describe-issues.js';
import { pluginError } from './plugin-error.js';
import { API_VERSION, type PluginDefinition } from './plugin.js';

const callback = z.custom((value) => typeof value === 'function', 'expected a function');
const schema = z.custom(
  (value) => typeof value === 'object' && value !== null && '_zod' in value,
  'expected a zod 4 schema, such as z.object({}); import z from evernode-mcp-kernel',
);
const text = z.string().min(1);
const token = z.object({ name: text });
const inject = z.record(z.string(), token).optional();
const list = (item: z.ZodType): z.ZodType => z.array(item).optional();

const tool = z.object({
  // The narrowest rule among the model APIs that tools are passed on to.
  name: z.string().regex(/^[\w-]{1,64}$/, 'use 1 to 64 letters, digits, "_" or "-"'),
  description: text,
  examples: list(text),
  input: schema,
  output: schema,
  annotations: z.object({ readOnlyHint: z.boolean(), openWorldHint: z.boolean().optional() }),
  inject,
  withFolders: z.object({ readOnlyHint: z.boolean().optional() }).optional(),
  calls: list(text),
  brief: callback.optional(),
  timeoutMs: z.int32().positive().optional(),
  unmasked: list(text),
  handler: callback,
});

const plugin = z.strictObject({
  id: z.string().regex(/^[\w@][\w@./-]*$/, 'use letters, digits and . _ - / @'),
  apiVersion: z.number(),
  needs: list(text),
  loopbackOnly: text.optional(),
  errors: z
    .custom((value) => 'meanings' in Object(value), 'expected what defineErrors returns')
    .optional(),
  settings: z.object({ name: text, schema }).optional(),
  services: list(z.object({ token, inject, create: callback })),
  tools: list(tool),
  guide: list(z.object({ order: z.number(), text, tools: list(text) })),
  commands: list(
    z.object({
      name: z.string().regex(/^[a-z][a-z\d-]*$/, 'use lower-case letters, digits and "-"'),
      description: text,
      input: schema,
      arguments: list(text),
      inject,
      run: callback,
    }),
  ),
  tasks: list(z.object({ name: text, inject, handler: callback })),
  resources: list(
    z.union(
      [z.object({ uri: z.url(), name: text, read: callback }), z.object({ list: callback })],
      'expected an absolute uri, a name and read(), or list()',
    ),
  ),
  prompts: list(z.object({ name: text, description: text, inject, render: callback })),
  extensionPoints: list(z.object({ name: text, owner: text })),
  contributes: list(z.object({ point: token, values: z.array(z.unknown()) })),
  selfTest: callback.optional(),
  dispose: callback.optional(),
});

/** Plugins are often plain JavaScript, so the types alone prove nothing. */
export function checkShape(value: unknown, source: string): PluginDefinition {
  if (typeof value !== 'object' || value === null) {
    throw pluginError('PLUGIN_INVALID', source, 'has no plugin as its default export.', {
      hint: 'Write: export default definePlugin({ id, apiVersion: 1, tools })',
    });
  }
  const { id, apiVersion } = value as Record<string, unknown>;
  const name = typeof id === 'string' && id !== '' ? id : source;
  if (apiVersion !== API_VERSION) {
    const problem = `has apiVersion ${JSON.stringify(apiVersion)}, and this kernel supports ${API_VERSION}.`;
    throw pluginError('PLUGIN_INVALID', name, problem, {
      hint: `Use a release of the plugin that declares apiVersion: ${API_VERSION}, or upgrade the kernel.`,
    });
  }
  const { error } = plugin.safeParse(value, { jitless: true });
  if (error) {
    throw pluginError('PLUGIN_INVALID', name, `is malformed: ${describeIssues(error, value)}`);
  }
  return value as PluginDefinition;
}
