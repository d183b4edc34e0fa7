import type { IncomingMessage } from 'node:http';
import ipaddr from 'ipaddr.js';
import type { Config } from '../../core/config/schema.js';
import { clip } from '../../core/text.js';
import { Refusal } from '../rpc/errors.js';

const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];

/** An address as it stands in a URL or a Host header. */
export const urlHost = (address: string): string => {
  const plain = address.replace(/^::ffff:(?=\d+\.)/, '');
  return ipaddr.IPv6.isValid(plain) ? `[${plain}]` : plain;
};

const withoutPort = (host: string): string => host.replace(/:\d+$/, '');

function normalOrigin(text: string): string {
  const { protocol, host } = new URL(text);
  return `${protocol}//${host}`.toLowerCase();
}

/** Stops DNS rebinding by the Host header, and other sites' pages by the Origin header. */
export class OriginGuard {
  private readonly hosts: Set<string>;
  private readonly origins: Set<string>;

  constructor(config: Pick<Config, 'host' | 'allowedHosts' | 'allowedOrigins'>) {
    const hosts = [...LOOPBACK_NAMES, config.host, ...config.allowedHosts];
    this.hosts = new Set(hosts.map((host) => urlHost(host.toLowerCase())));
    this.origins = new Set(config.allowedOrigins.map(normalOrigin));
  }

  /** Throws a Refusal with status 403. */
  check({ headers, socket }: IncomingMessage): void {
    const host = headers.host?.toLowerCase() ?? '';
    const name = withoutPort(host);
    const isKnown = this.hosts.has(name) || this.hosts.has(host);
    if (!isKnown && name !== urlHost(socket.localAddress ?? '-')) {
      const hint = 'If that name is yours, add it to EVERNODE_MCP_ALLOWED_HOSTS.';
      throw new Refusal(403, 'FORBIDDEN', `The Host "${clip(host)}" is not allowed.`, hint);
    }
    const origin = headers.origin?.toLowerCase();
    if (origin === undefined || this.origins.has(origin)) return;
    const ownHosts = [host, ...LOOPBACK_NAMES.map((each) => `${each}:${socket.localPort}`)];
    if (ownHosts.some((own) => origin === `http://${own}` || origin === `https://${own}`)) return;
    const hint = 'If that page is yours, add its origin to EVERNODE_MCP_ALLOWED_ORIGINS.';
    throw new Refusal(403, 'FORBIDDEN', `The Origin "${clip(origin)}" is not allowed.`, hint);
  }
}
