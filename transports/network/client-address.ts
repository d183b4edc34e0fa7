import type { IncomingMessage } from 'node:http';
import ipaddr from 'ipaddr.js';
import proxyAddress from 'proxy-addr';
import { KernelError, messageOf } from '../../core/errors.js';

function toClient(address: string): string {
  if (!address.includes(':')) return address;
  // Some proxies add the client's port, which changes with every connection.
  const bare = address.replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');
  if (!ipaddr.isValid(bare)) return address;
  const parsed = ipaddr.process(bare);
  // One IPv6 subscriber holds a whole /64.
  return 'parts' in parsed ? `${parsed.parts.slice(0, 4).join(':')}/64` : parsed.toString();
}

/** Who a request counts against. X-Forwarded-For is believed only as far as a trusted proxy wrote it. */
export function clientAddresser(trustedProxies: string[]): (request: IncomingMessage) => string {
  try {
    const isTrusted = proxyAddress.compile(trustedProxies);
    return (request) => toClient(proxyAddress(request, isTrusted) ?? 'unknown');
  } catch (error) {
    throw new KernelError('INVALID_CONFIG', `trustedProxies: ${messageOf(error)}.`, {
      hint: 'Give addresses, CIDR ranges, or "loopback".',
    });
  }
}
