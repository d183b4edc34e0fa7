import ipaddr from 'ipaddr.js';
import type { Config } from './schema.js';

export function isLoopback(host: string): boolean {
  const bare = host.replace(/^\[|\]$/g, '');
  if (bare.toLowerCase() === 'localhost') return true;
  return ipaddr.isValid(bare) && ipaddr.process(bare).range() === 'loopback';
}

/** Whether only this machine can reach the server. A reverse proxy puts loopback on the network. */
export const isPrivate = ({ host, allowedHosts, trustedProxies }: Config): boolean =>
  isLoopback(host) &&
  trustedProxies.length === 0 &&
  allowedHosts.every((name) => isLoopback(name.replace(/:\d+$/, '')));
