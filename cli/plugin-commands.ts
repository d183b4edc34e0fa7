import { Argument, Option, type Command } from 'commander';
import { z } from 'zod';
import { describeIssues } from '../core/describe-issues.js';
import { KernelError } from '../core/errors.js';
import { parseForgiving } from '../core/parse-forgiving.js';
import type { CommandDefinition } from '../core/plugin/command.js';
import type { LoadedPlugin } from '../core/plugin/load.js';
import { NameClaims } from '../core/plugin/name-claims.js';
import { ANY_FOLDER } from '../core/workspace/workspace.js';
import { COMMAND_PLUGINS } from './builtins.js';
import { collect, type Runtime } from './runtime.js';

type Property = z.core.JSONSchema.JSONSchema;

const kebab = (field: string): string => field.replace(/[A-Z]/g, '-$&').toLowerCase();

function describe({ description = '', default: fallback, type }: Property): string {
  return fallback === undefined || type === 'boolean'
    ? description
    : `${description} (default: ${String(fallback)})`;
}

/** Turns the command's schema into arguments and options. */
function declare(
  command: Command,
  { input, arguments: positional = [], valueNames = {} }: CommandDefinition,
): void {
  const { properties = {}, required = [] } = z.toJSONSchema(input, { io: 'input' });
  const fields = properties as Record<string, Property>;
  for (const field of positional) {
    const property = fields[field] ?? {};
    const name = kebab(field) + (property.type === 'array' ? '...' : '');
    command.addArgument(
      new Argument(required.includes(field) ? `<${name}>` : `[${name}]`, describe(property)),
    );
  }
  for (const [field, property] of Object.entries(fields)) {
    if (positional.includes(field)) continue;
    const value = property.type === 'boolean' ? '' : ` <${valueNames[field] ?? kebab(field)}>`;
    const option = new Option(`--${kebab(field)}${value}`, describe(property));
    if (property.type === 'array') option.argParser(collect);
    if (property.enum) option.choices(property.enum.map(String));
    command.addOption(option.makeOptionMandatory(required.includes(field)));
  }
}

function parseInput(
  { name, input, arguments: positional = [] }: CommandDefinition,
  command: Command,
): Record<string, unknown> {
  const values = positional.map((field, at): [string, unknown] => [
    field,
    command.processedArgs[at],
  ]);
  const isGiven = ([, value]: [string, unknown]): boolean =>
    value !== undefined && !(Array.isArray(value) && value.length === 0);
  const given = { ...command.opts(), ...Object.fromEntries(values.filter(isGiven)) };
  const { data, error } = parseForgiving(input, given);
  if (data) return data;
  throw new KernelError('INVALID_ARGUMENTS', describeIssues(error, given), {
    hint: `Run evernode-mcp ${name} --help to see the usage.`,
  });
}

async function run(
  plugin: LoadedPlugin,
  definition: CommandDefinition,
  command: Command,
  runtime: Runtime,
): Promise<void> {
  const { id, settings } = plugin.definition;
  const input = parseInput(definition, command);
  const kernel = await runtime.boot({
    insistOn: COMMAND_PLUGINS.includes(id) ? id : undefined,
    // Whoever types a command chooses its paths.
    overrides: { allowedDirs: [ANY_FOLDER] },
    settings: settings && { [settings.name]: definition.settings?.(input) ?? {} },
  });
  if (!kernel.plugins.some((each) => each.id === id)) {
    throw new KernelError('PLUGIN_NOT_FOUND', `${definition.name} needs the plugin "${id}".`, {
      hint: 'Take it out of --without, and of "without" in the config file.',
    });
  }
  const context = { terminal: runtime, signal: runtime.interruption() };
  runtime.exitCode = (await kernel.runCommand(definition.name, input, context)) ?? 0;
}

/** Adds the commands that plugins bring. */
export function addPluginCommands(
  program: Command,
  plugins: readonly LoadedPlugin[],
  runtime: Runtime,
): void {
  const names = new NameClaims('command');
  for (const own of program.commands) names.claim(own.name(), 'kernel');
  for (const plugin of plugins) {
    for (const definition of plugin.definition.commands ?? []) {
      names.claim(definition.name, plugin.definition.id);
      const command = program
        .command(definition.name)
        .description(definition.description)
        .allowExcessArguments(false);
      declare(command, definition);
      command
        .addHelpText('after', definition.help ?? '')
        .action(() => run(plugin, definition, command, runtime));
    }
  }
}
