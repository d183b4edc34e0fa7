import { ToolError } from '../../core/errors.js';
import type { AddCommand } from '../runtime.js';
import { runSmokeTest } from '../smoke.js';

export const addDefault: AddCommand = (program, runtime) => {
  program
    .option('--smoke', 'run an offline self-test; exit 0 if it passes, else 1')
    .allowExcessArguments()
    .action(async ({ smoke }: { smoke?: boolean }) => {
      const [unknown] = program.args;
      if (unknown !== undefined) {
        throw new ToolError('UNKNOWN_COMMAND', `No command is named "${unknown}".`, {
          hint: `The commands are: ${program.commands.map((each) => each.name()).join(', ')}.`,
        });
      }
      const kernel = await runtime.boot();
      if (smoke) runtime.exitCode = await runSmokeTest(kernel, (line) => runtime.print(line));
    });
};
