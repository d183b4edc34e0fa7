import type { z } from 'zod';
import type { Injected, Injections, NoInjections } from './token.js';

export interface Terminal {
  readonly isTTY: boolean;
  /** Follows the terminal, `NO_COLOR` and `FORCE_COLOR`. */
  readonly hasColour: boolean;
  /** A line of the result, on stdout. */
  print(text: string): void;
  /** A line for people, on stderr. */
  tell(text: string): void;
  /** Shows one line on a terminal's stderr, until the next status or line replaces it. */
  status(text: string): void;
}

export interface CommandContext {
  readonly terminal: Terminal;
  /** Aborts at Ctrl-C. */
  readonly signal: AbortSignal;
}

/** A command of `evernode-mcp`. It reads flags and prints; the work belongs in a tool. */
export interface CommandDefinition<
  Input extends z.ZodObject = z.ZodObject,
  Tokens extends Injections = Injections,
> {
  name: string;
  description: string;
  /** Printed at the end of `--help`. */
  help?: string;
  /** Each field that is not among `arguments` is an option: `dryRun` is `--dry-run`. */
  input: Input;
  /** The fields that are given by position, in order. */
  arguments?: readonly (keyof z.input<Input> & string)[];
  /** What `--help` calls an option's value, in place of the field's name. */
  valueNames?: { [Field in keyof z.input<Input>]?: string };
  inject?: Tokens;
  /** The plugin's settings that this run overrides. */
  settings?(input: z.output<Input>): object;
  /** Gives the exit code, 0 by default. A command that throws exits with 2. */
  run(
    input: z.output<Input>,
    context: CommandContext & Injected<Tokens>,
  ): Promise<number | undefined>;
}

export function defineCommand<Input extends z.ZodObject, Tokens extends Injections = NoInjections>(
  definition: CommandDefinition<Input, Tokens>,
): CommandDefinition {
  return definition as unknown as CommandDefinition;
}
