import { resolveSettings } from '../../core/config/resolve-settings.js';
import { KernelError } from '../../core/errors.js';
import { SETTINGS } from '../../plugins/simulator/settings.js';
import { simulate } from '../../plugins/simulator/simulate.js';
import type { Runtime } from '../runtime.js';
import { Printer } from './printer.js';

export interface SimulateFlags {
  scenario?: string;
  entry?: string;
  nodes?: number;
  threshold?: number;
  seed?: number;
  allowHost?: string[];
  modules?: string[];
  timeoutMs?: number;
  memoryMb?: number;
  verbose?: boolean;
  format: 'text' | 'json';
}

const CLEAR_LINE = '\r\x1b[K';

export async function runSimulation(
  dir: string,
  flags: SimulateFlags,
  runtime: Runtime,
): Promise<void> {
  const { entry, nodes, threshold, seed, timeoutMs, memoryMb, verbose = false } = flags;
  const overrides = {
    allowHosts: flags.allowHost,
    moduleFolders: flags.modules,
    timeoutMs,
    memoryMb,
  };
  const { config } = await runtime.boot();
  const fromFile = config.settings[SETTINGS.name];
  const settings = resolveSettings(SETTINGS, { fromFile, env: process.env, overrides });
  const signal = runtime.interruption();
  const { isTTY } = runtime.stdout;
  const printer = new Printer({ verbose, hasColour: isTTY && !process.env.NO_COLOR });

  let total = 0;
  const show = (lines: string[], nextRound = Infinity): void => {
    if (flags.format !== 'text') return;
    if (isTTY) runtime.stdout.write(CLEAR_LINE);
    for (const line of lines) runtime.print(line);
    if (isTTY && nextRound <= total)
      runtime.stdout.write(`running round ${nextRound} of ${total}…`);
  };

  const report = await simulate({
    ...{ dir, entry, nodes, threshold, seed, signal, ...settings },
    scenarioFile: flags.scenario,
    onStart(start) {
      total = start.rounds;
      show(printer.heading(start.report, start.scenarioFile), 1);
    },
    onRound: (round) => show(printer.row(round), round.round + 1),
  }).catch((error: unknown) => {
    show([]);
    throw signal.aborted ? new KernelError('CANCELLED', 'The simulation was interrupted.') : error;
  });

  show(printer.conclusion(report));
  if (flags.format === 'json') runtime.print(JSON.stringify(report, null, 2));
  runtime.exitCode = report.verdict === 'agreed' ? 0 : 1;
}
