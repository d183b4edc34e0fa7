import { homedir } from 'node:os';
import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Command } from 'commander';
import type { ConfigInput } from '../core/config/schema.js';
import { formatError, KernelError, messageOf, toErrorInfo } from '../core/errors.js';
import type { Kernel } from '../core/kernel.js';
import type { Terminal } from '../core/plugin/command.js';
import { leavesFolder, relativePath } from '../core/workspace/paths.js';
import { createRedactor } from '../secrets/index.js';
import { boot, type BootOptions } from './boot.js';
import { claimStdout, type Output } from './stdout.js';

const CLEAR_LINE = '\r\x1b[K';

export interface GlobalFlags {
  allowDir?: string[];
  plugin?: string[];
  without?: string[];
  config?: string[];
  logLevel?: ConfigInput['logLevel'];
}

export const COULD_NOT_RUN = 2;

/** What a command needs from the process. A command that throws exits with 2. */
export class Runtime implements Terminal {
  /** The only way to stdout. Everything else that writes there is sent to stderr. */
  readonly stdout: Output = claimStdout((error) => (this.writeFailure ??= error));
  readonly isTTY = this.stdout.isTTY;
  exitCode = 0;
  private hasStatus = false;
  private readonly kernels: Kernel[] = [];

  private writeFailure: Error | undefined;
  private onStrayError = (error: unknown): void => {
    this.fail(error);
    process.exit(this.exitCode);
  };

  constructor(private readonly program: Command) {
    // Node would print what a plugin's timer or forgotten promise threw, secrets and all.
    process.on('uncaughtException', (error) => this.onStrayError(error));
    process.on('unhandledRejection', (error) => this.onStrayError(error));
  }

  get hasColour(): boolean {
    const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
    if (NO_COLOR) return false;
    return FORCE_COLOR ? FORCE_COLOR !== '0' : this.isTTY && TERM !== 'dumb';
  }

  status(text: string): void {
    const { isTTY, columns } = process.stderr;
    if (isTTY && (text || this.hasStatus))
      process.stderr.write(CLEAR_LINE + text.slice(0, (columns || 80) - 1));
    this.hasStatus = text !== '';
  }

  print(text: string): void {
    this.status('');
    this.stdout.write(`${text}\n`);
  }

  /** For people, on stderr. */
  tell(text: string): void {
    this.status('');
    process.stderr.write(`${text}\n`);
  }

  /** Says why the command could not run. */
  fail(error: unknown): void {
    const redactor = this.kernels[0]?.redactor ?? createRedactor();
    this.tell(redactor.message(formatError(toErrorInfo(error))));
    this.exitCode = COULD_NOT_RUN;
  }

  /** A kernel with the global flags applied. It is closed when the command ends. */
  async boot(options: BootOptions = {}): Promise<Kernel> {
    const { plugin, without, config, logLevel, allowDir } = this.program.opts<GlobalFlags>();
    const kernel = await boot({
      env: process.env,
      files: config,
      ...options,
      overrides: {
        plugins: plugin,
        without,
        logLevel,
        allowedDirs: allowDir,
        ...options.overrides,
      },
    });
    this.kernels.push(kernel);
    return kernel;
  }

  /** Aborts at the first SIGINT, SIGTERM or SIGHUP. A second one ends the process at once. */
  interruption(): AbortSignal {
    const controller = new AbortController();
    for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
      process.on(name, () => (controller.signal.aborted ? process.exit(130) : controller.abort()));
    }
    return controller.signal;
  }

  /** For servers: one plugin's timer or forgotten promise must not end every client's calls. */
  surviveStrayErrors({ logger }: Kernel): void {
    this.onStrayError = (error) => logger.error('uncaught error', { cause: messageOf(error) });
  }

  async close(): Promise<void> {
    await Promise.all(this.kernels.map((kernel) => kernel.close()));
    await new Promise((flushed) => this.stdout.write('', flushed));
    // A stream reports its error after the callback.
    await nextTurn();
    if (this.writeFailure) {
      const message = `The output could not be written: ${messageOf(this.writeFailure)}.`;
      this.fail(new KernelError('FILE_UNWRITABLE', message, { hint: 'Send it somewhere else.' }));
    }
    await new Promise((flushed) => process.stderr.write('', flushed));
  }
}

/** Makes an option repeatable. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Each file in commands/ exports one of these. Heavy imports belong inside its action. */
export type AddCommand = (program: Command, runtime: Runtime) => void;

/** What a server that its own user has started may touch: the working directory, if it is a project's. */
export function localDefaults(): ConfigInput {
  const here = process.cwd();
  const holdsHome = !leavesFolder(relativePath(here, homedir()));
  return { allowedDirs: holdsHome || here === path.dirname(here) ? [] : [here] };
}
