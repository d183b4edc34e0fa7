// The simulator's test API, with the services that the built-in plugins contribute.
import { xahau } from './plugins/settlement/xahau/service.js';
import * as simulator from './plugins/simulator/index.js';
import type { ClusterOptions } from './plugins/simulator/index.js';

export * from './plugins/simulator/index.js';
export { default } from './plugins/simulator/index.js';

const withBuiltins = <Options extends ClusterOptions>(options: Options): Options => ({
  ...options,
  outside: [xahau, ...(options.outside ?? [])],
});

export const createCluster: typeof simulator.createCluster = (options) =>
  simulator.createCluster(withBuiltins(options));
export const simulate: typeof simulator.simulate = (options) =>
  simulator.simulate(withBuiltins(options));
export const fuzz: typeof simulator.fuzz = (options) => simulator.fuzz(withBuiltins(options));
export const startDev: typeof simulator.startDev = (options) =>
  simulator.startDev(withBuiltins(options));
