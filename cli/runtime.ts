import type { Command } from 'commander';
import type { ConfigInput } from '../core/config/schema.js';
import { messageOf } from '../core/errors.js';
import type { Kernel } from '../core/kernel.js';
import { boot, type BootOptions } from './boot.js';
import { claimStdout, type Output } from './stdout.js';

interface GlobalFlags {
  plugin?: string[];
  without?: string[];
  config?: string[];
  logLevel?: ConfigInput['logLevel'];
}

/** What a command needs from the process. A command that throws exits with 2. */
export class Runtime {
  /** The only way to stdout. Everything else that writes there is sent to stderr. */
  readonly stdout: Output = claimStdout();
  exitCode = 0;
  private readonly kernels: Kernel[] = [];

  constructor(private readonly program: Command) {}

  print(text: string): void {
    this.stdout.write(`${text}\n`);
  }

  /** For people, on stderr. */
  tell(text: string): void {
    process.stderr.write(`${text}\n`);
  }

  /** A kernel with the global flags applied. It is closed when the command ends. */
  async boot(options: BootOptions = {}): Promise<Kernel> {
    const { plugin, without, config, logLevel } = this.program.opts<GlobalFlags>();
    const kernel = await boot({
      env: process.env,
      files: config,
      ...options,
      overrides: { plugins: plugin, without, logLevel, ...options.overrides },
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
