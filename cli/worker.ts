import { workerData } from 'node:worker_threads';
import { Kernel } from '../core/kernel.js';
import { lazy } from '../core/lazy.js';
import type { Job, WorkerBoot } from '../core/workers/protocol.js';
import { runJob } from '../core/workers/run-job.js';
import { DETECTOR } from '../secrets/index.js';
import { loadPlugins } from './boot.js';

const kernel = lazy(async () => {
  const { config, plugins, settings, env } = workerData as WorkerBoot;
  return new Kernel({
    config,
    settings,
    env,
    detector: DETECTOR,
    plugins: await loadPlugins(plugins),
  });
});

export default async function work(job: Job): Promise<void> {
  await runJob(await kernel(), job);
}
