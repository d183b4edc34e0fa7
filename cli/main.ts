import { Command, CommanderError } from 'commander';
import { VERSION } from '../core/package.js';
import { findCommandPlugins } from './boot.js';
import { addCall } from './commands/call.js';
import { addChat } from './commands/chat.js';
import { addDefault } from './commands/default.js';
import { addServe } from './commands/serve.js';
import { collect, COULD_NOT_RUN, Runtime, type GlobalFlags } from './runtime.js';

const withGlobalFlags = (command: Command): Command =>
  command
    .option('--plugin <id|path|package>', 'also load a plugin, such as simulator or evm', collect)
    .option('--without <id>', 'leave a plugin out', collect)
    .option('--allow-dir <dir>', 'let tools read and write this folder; repeatable', collect)
    .option('--config <file>', 'read settings from a JSON file', collect)
    .option('--log-level <level>', 'silent, error, warn, info or debug; logs go to stderr')
    .showHelpAfterError('Run with --help to see the usage.')
    .exitOverride();

/** The flags choose the plugins, and the plugins bring commands, so the flags are read twice. */
async function addCommandsOfPlugins(
  program: Command,
  args: string[],
  runtime: Runtime,
): Promise<void> {
  const early = withGlobalFlags(new Command());
  const { operands, unknown } = early.parseOptions(args);
  const [name] = operands;
  const isOwn =
    name === undefined
      ? unknown.length === 0
      : program.commands.some((each) => each.name() === name);
  if (isOwn) return;
  const { plugin, without, config } = early.opts<GlobalFlags>();
  const plugins = await findCommandPlugins({
    files: config,
    overrides: { plugins: plugin, without },
  });
  (await import('./plugin-commands.js')).addPluginCommands(program, plugins, runtime);
}

export async function main(argv: readonly string[]): Promise<number> {
  const program = new Command('evernode-mcp');
  const runtime = new Runtime(program);
  withGlobalFlags(program)
    .description(
      'Build HotPocket contracts that hold consensus on Evernode.\n' +
        'With no command, serves MCP on stdin and stdout.',
    )
    .version(VERSION, '-v, --version', 'print the version')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ writeOut: (text) => runtime.stdout.write(text) });
  for (const addCommand of [addServe, addCall, addChat, addDefault]) addCommand(program, runtime);

  try {
    await addCommandsOfPlugins(program, argv.slice(2), runtime);
    await program.parseAsync(argv);
  } catch (error) {
    if (error instanceof CommanderError) runtime.exitCode = error.exitCode && COULD_NOT_RUN;
    else runtime.fail(error);
  }
  await runtime.close();
  return runtime.exitCode;
}
