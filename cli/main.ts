import { Command, CommanderError } from 'commander';
import { formatError, toErrorInfo } from '../core/errors.js';
import { VERSION } from '../core/package.js';
import { COMMANDS } from './commands/index.js';
import { collect, Runtime } from './runtime.js';

const COULD_NOT_RUN = 2;

export async function main(argv: readonly string[]): Promise<number> {
  const program = new Command('evernode-mcp');
  const runtime = new Runtime(program);
  program
    .description(
      'Build HotPocket contracts that hold consensus on Evernode.\n' +
        'With no command, serves MCP on stdin and stdout.',
    )
    .version(VERSION, '-v, --version', 'print the version')
    .option('--plugin <id|path|package>', 'also load a plugin, such as simulator or evm', collect)
    .option('--without <id>', 'leave a plugin out', collect)
    .option('--config <file>', 'read settings from a JSON file', collect)
    .option('--log-level <level>', 'silent, error, warn, info or debug; logs go to stderr')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ writeOut: (text) => runtime.stdout.write(text) })
    .showHelpAfterError('Run with --help to see the usage.')
    .exitOverride();
  for (const addCommand of COMMANDS) addCommand(program, runtime);

  try {
    await program.parseAsync(argv);
  } catch (error) {
    const isUsage = error instanceof CommanderError;
    if (!isUsage) runtime.tell(formatError(toErrorInfo(error)));
    runtime.exitCode = isUsage && error.exitCode === 0 ? 0 : COULD_NOT_RUN;
  }
  await runtime.close();
  return runtime.exitCode;
}
