import type { Command } from 'commander';
import { describeJsonError, readJsonFile } from '../../core/config/json-file.js';
import { KernelError } from '../../core/errors.js';
import { withCall } from '../../core/registry/call.js';
import { decodeText } from '../../core/text.js';
import { localDefaults, type AddCommand } from '../runtime.js';
import { explainTool, listTools } from '../tool-help.js';

const HELP = `
Examples:
  evernode-mcp call                       list the tools
  evernode-mcp call explain_error --help  list a tool's arguments
  evernode-mcp call list_templates
  evernode-mcp call recommend_pattern '{"use_case": "split royalties"}'
  evernode-mcp call check_determinism @arguments.json

Exit codes: 0 the tool answered, 1 the tool gave an error, 2 it could not be called.`;

async function readArguments(given: string): Promise<unknown> {
  const isStdin = given === '-' || given === '@-';
  if (given.startsWith('@') && !isStdin) return readJsonFile(given.slice(1), 'arguments file');
  const text = isStdin
    ? decodeText(Buffer.concat(await process.stdin.toArray()), 'The input')
    : given;
  try {
    return JSON.parse(text);
  } catch {
    const problem = describeJsonError(text);
    throw new KernelError('INVALID_ARGUMENTS', `The arguments are not valid JSON: ${problem}.`, {
      hint: `Quote them as '{"name": "value"}', or put them in a file and pass @file.`,
    });
  }
}

export const addCall: AddCommand = (program, runtime) => {
  program
    .command('call')
    .description('call any tool and print its result as JSON')
    .argument('[tool]', 'the name of a tool; without one, lists them')
    .argument('[json|@file]', 'its arguments: JSON, @file, or - for stdin', '{}')
    .helpOption(false)
    .option('-h, --help', "display this help, or a tool's arguments")
    .addHelpText('after', HELP)
    .action(
      async (tool: string | undefined, given: string, flags: { help?: true }, command: Command) => {
        if (flags.help && tool === undefined) command.help();
        const args = await readArguments(given);
        const kernel = await runtime.boot({ defaults: localDefaults() });
        if (tool === undefined) return runtime.print(listTools(kernel.registry.list()));
        if (flags.help) return runtime.print(explainTool(kernel.registry.describe(tool)));
        const result = await withCall({ signal: runtime.interruption() }, (call) =>
          kernel.registry.call(tool, args, call, { transport: 'cli' }),
        );
        const [{ text }] = result.content;
        if (!result.isError) return runtime.print(text);
        runtime.tell(text);
        runtime.exitCode = 1;
      },
    );
};
