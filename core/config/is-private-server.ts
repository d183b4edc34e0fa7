import type { Config } from './schema.js';

/** Whether only this machine can reach the server. Async, so that start-up loads no address parser. */
export const isPrivateServer = async (config: Config): Promise<boolean> =>
  (await import('./exposure.js')).isPrivate(config);
