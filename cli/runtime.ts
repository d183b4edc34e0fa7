import { homedir } from 'node:os';
import path from 'node:path';
import type { Command } from 'commander';
import type { ConfigInput } from '../core/config/schema.js';
import { messageOf } from '../core/errors.js';
import type { Kernel } from '../core/kernel.js';
import type { Terminal } from '../core/plugin/command.js';
import { leavesFolder, relativePath } from '../core/workspace/paths.js';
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

/** What a command needs from the process. A command that throws exits with 2. */
export class Runtime implements Terminal {
  /** The only way to stdout. Everything else that writes there is sent to stderr. */
  readonly stdout: Output = claimStdout();
  readonly isTTY = this.stdout.isTTY;
  exitCode = 0;
  private hasStatus = false;
  private readonly kernels: Kernel[] = [];

  constructor(private readonly program: Command) {}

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

  /** For servers: one plugin's forgotten promise must not end every client's calls. */
  surviveStrayRejections({ logger }: Kernel): void {
    process.on('unhandledRejection', (error) =>
      logger.error('unhandled rejection', { cause: messageOf(error) }),
    );
  }

  async close(): Promise<void> {
    await Promise.all(this.kernels.map((kernel) => kernel.close()));
    await Promise.all([
      new Promise((flushed) => this.stdout.write('', flushed)),
      new Promise((flushed) => process.stderr.write('', flushed)),
    ]);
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
