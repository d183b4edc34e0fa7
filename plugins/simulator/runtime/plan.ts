import path from 'node:path';
import type { ExecutorOptions } from './executor.js';
import type { Host } from './hosts.js';
import type { Job } from './job.js';
import { activeOnSeenBy, contractArguments, FD, layOutInputs } from './protocol.js';

const ZONE_AND_LOCALE = /^(?:TZ|LANG|LC_\w+)$/;

/** The host that a source is taken from for the whole run. */
export const hostOf = ({ host, swap }: Job, source: string): Host =>
  swap?.source === source && !swap.keys ? swap.host : host;

/**
 * The variables that Node reads as it starts. The rest of the environment is set from inside, since
 * NODE_OPTIONS could undo the sandbox.
 */
export const startUpVariables = ({ config }: Job): Record<string, string> =>
  Object.fromEntries(
    Object.entries(config.environment).filter(([name]) => ZONE_AND_LOCALE.test(name)),
  );

/** What hpcore hands over: the JSON on stdin, and the file of inputs. */
export function handoverOf(job: Job): { stdin: string; inputs: Buffer } {
  const { publicKey, privateKey } = hostOf(job, 'node-identity');
  const inputs = layOutInputs(job.ledger.users);
  const stdin = contractArguments(job.ledger, { ...job.host, publicKey, privateKey }, inputs);
  return { stdin, inputs: inputs.content };
}

/** What the code in assets/node knows as `current.plan`. */
export function planOf(job: Job, options: ExecutorOptions): object {
  const { host, swap, folder, ledger, config, isRerun, timing, probe } = job;
  const { entry, seed, nodeCount, allowedHosts } = options;
  const args = config.bin_args.split(' ').filter(Boolean).slice(1);
  return {
    host,
    swap,
    timing,
    probe,
    nodeCount,
    isTraced: isRerun,
    allowedHosts: isRerun ? [] : allowedHosts,
    realHosts: allowedHosts,
    servedHosts: job.outside.world.hosts,
    stateFolder: folder.stateFolder,
    tempFolder: folder.tempFolder,
    inputFd: FD.inputs,
    controlFd: FD.control,
    nplFd: ledger.isReadonly ? undefined : FD.npl,
    entry: { ...entry, file: path.join(folder.stateFolder, entry.file), args },
    seed: `${seed} ${ledger.seqNo} ${ledger.isReadonly}`,
    swappedActiveOn: swap && activeOnSeenBy(swap.host, ledger),
    ledger: ledger.seqNo,
    timestamp: ledger.timestamp,
    environment: config.environment,
    execTimeoutMs: config.round_limits.exec_timeout,
  };
}
