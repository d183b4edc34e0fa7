import { SimulatedCluster } from './cluster.js';
import { createEngine } from './create-engine.js';
import type { Cluster, ClusterOptions } from './types.js';

export async function createCluster(options: ClusterOptions): Promise<Cluster> {
  return new SimulatedCluster(await createEngine(options));
}
