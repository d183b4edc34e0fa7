import type { Config } from '../core/index.js';
import { isLoopback } from '../transports/index.js';

/** Whether only this machine can reach the page. A reverse proxy puts loopback on the network. */
export const isPrivate = ({
  host = '127.0.0.1',
  allowedHosts = [],
  trustedProxies = [],
}: Partial<Config>): boolean =>
  isLoopback(host) &&
  trustedProxies.length === 0 &&
  allowedHosts.every((name) => isLoopback(name.replace(/:\d+$/, '')));
