import { setTimeout as sleep } from 'node:timers/promises';
import { KernelError, toErrorInfo, type CommandContext, type Tools } from '../../../core/index.js';
import type { ClusterReport } from '../tools/inspect-cluster.js';
import type { Check, LeaseList, Outcome } from './check.js';
import type { StatusOptions } from './command.js';
import { formatText } from './format-text.js';
import { verdictOf } from './verdict.js';

/** Leases take many requests of a public server that has a quota, and seldom change. */
const REREAD_LEASES_MS = 120_000;
const CLEAR_SCREEN = '\x1b[H\x1b[2J';
const COULD_NOT_TELL = 2;

type Context = CommandContext & { tools: Tools };

/** A failure is one half's outcome. A mistake in the command is thrown, as no retry mends it. */
async function attempt<Output>(work: Promise<Output>): Promise<Outcome<Output>> {
  try {
    return await work;
  } catch (thrown) {
    const error = toErrorInfo(thrown);
    if (error.code === 'INVALID_ARGUMENTS' || error.code === 'CANCELLED') throw thrown;
    return { error };
  }
}

async function listLeases(args: object, { tools, signal }: Context): Promise<LeaseList> {
  if (tools.has('list_leases')) return tools.call<LeaseList>('list_leases', args, { signal });
  throw new KernelError('PLUGIN_NOT_FOUND', '--tenant needs the plugin "hosts".', {
    hint: 'Take it out of --without, and of "without" in the config file.',
  });
}

function aged(outcome: Outcome<LeaseList>, ms: number): Outcome<LeaseList> {
  if ('error' in outcome) return outcome;
  const leases = outcome.leases.map((lease) => {
    if (lease.secondsLeft === undefined) return lease;
    const secondsLeft = lease.secondsLeft - Math.floor(ms / 1000);
    const hasRunOut = lease.state === 'active' && secondsLeft <= 0;
    return { ...lease, secondsLeft, state: hasRunOut ? 'expired' : lease.state };
  });
  return { ...outcome, leases };
}

function createChecker(options: StatusOptions, context: Context): () => Promise<Check> {
  const { urls, tenant: [tenant] = [], network, threshold, seconds } = options;
  const { tools, terminal, signal } = context;
  let last: { at: number; outcome: Outcome<LeaseList> } | undefined;
  const readLeases = async (): Promise<void> => {
    if (tenant === undefined || (last && Date.now() - last.at < REREAD_LEASES_MS)) return;
    last = { outcome: await attempt(listLeases({ tenant, network }, context)), at: Date.now() };
  };
  const inspect = (): Promise<ClusterReport> =>
    tools.call(
      'inspect_cluster',
      { urls, threshold, seconds },
      { signal, progress: ({ message = '' }) => terminal.status(message) },
    );
  return async () => {
    const [, cluster] = await Promise.all([readLeases(), urls && attempt(inspect())]);
    return { leases: last && aged(last.outcome, Date.now() - last.at), cluster };
  };
}

function report(check: Check, options: StatusOptions, { terminal }: Context): number {
  const { format, watch, warnHours, interval } = options;
  const verdict = verdictOf(check, warnHours);
  const checkedAt = new Date().toISOString();
  if (format === 'json') {
    terminal.print(JSON.stringify({ checkedAt, ...verdict, ...check }, null, watch ? 0 : 2));
    return verdict.exitCode;
  }
  const text = formatText(check, verdict, { warnHours, hasColour: terminal.hasColour });
  const heading = `${terminal.isTTY ? CLEAR_SCREEN : ''}${checkedAt}, every ${interval} s`;
  terminal.print(watch ? `${heading}\n\n${text}\n` : text);
  return verdict.exitCode;
}

export async function run(options: StatusOptions, context: Context): Promise<number> {
  const { signal } = context;
  if (!options.urls && !options.tenant) {
    throw new KernelError('INVALID_ARGUMENTS', 'There is nothing to check.', {
      hint: 'Give --tenant r..., the URLs of the nodes, or both.',
    });
  }
  const check = createChecker(options, context);
  if (!options.watch) return report(await check(), options, context);

  let exitCode = COULD_NOT_TELL;
  try {
    for (;;) {
      exitCode = report(await check(), options, context);
      await sleep(options.interval * 1000, undefined, { signal });
    }
  } catch (error) {
    if (signal.aborted) return exitCode;
    throw error;
  }
}
