import { KernelError } from '../../core/errors.js';
import { serveStdio } from '../../transports/stdio/serve-stdio.js';
import { localDefaults, type AddCommand } from '../runtime.js';
import { runSmokeTest } from '../smoke.js';

const WAITING = `evernode-mcp is waiting for an MCP client to send JSON-RPC on stdin.
A client such as Claude Code starts it for you. To use it by hand, see --help. Ctrl-C quits.`;

export const addDefault: AddCommand = (program, runtime) => {
  program
    .option('--smoke', 'run an offline self-test; exit 0 if it passes, else 1')
    .allowExcessArguments()
    .action(async ({ smoke }: { smoke?: boolean }) => {
      const [unknown] = program.args;
      if (unknown !== undefined) {
        throw new KernelError('INVALID_ARGUMENTS', `No command is named "${unknown}".`, {
          hint: `The commands are: ${program.commands.map((each) => each.name()).join(', ')}.`,
        });
      }
      const kernel = await runtime.boot({ defaults: localDefaults() });
      if (smoke) {
        runtime.exitCode = await runSmokeTest(kernel, (line) => runtime.print(line));
        return;
      }
      if (process.stdin.isTTY) runtime.tell(WAITING);
      runtime.surviveStrayErrors(kernel);
      await serveStdio(kernel, process.stdin, runtime.stdout, runtime.interruption());
    });
};
