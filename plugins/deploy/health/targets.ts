// From what a caller typed to the addresses that may be dialled.
import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import { clip, KernelError } from '../../../core/index.js';
import { revealHidden } from '../../../web/format/text.js';
import { DeployError } from '../errors.js';
import { within } from './within.js';

const LOOKUP_MS = 5000;
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

export type Resolver = (name: string) => Promise<LookupAddress[]>;

export interface Target {
  /** As it is shown, and as it is dialled. */
  url: string;
  port: number;
  /** All that a connection may go to. None if the name has no address. */
  addresses: LookupAddress[];
}

export const systemResolver: Resolver = (name) => lookup(name, { all: true });

export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.process(address);
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(GLOBAL_IPV6));
}

/** The parser also rewrites each spelling of an address, such as 2130706433, in its plain form. */
function parseUrl(given: string, index: number): URL {
  const text = given.trim();
  const whole = /^[^/]*:\d+\/?$/.test(text) ? `wss://${text}` : text;
  const url = URL.canParse(whole) ? new URL(whole) : undefined;
  const refuse = (problem: string): Error =>
    new KernelError('INVALID_ARGUMENTS', problem, {
      hint: "Give a node's user port as wss://host:port. evdevkit prints it as domain and user_port.",
    });
  if (text.includes('@')) throw refuse(`URL ${index + 1} holds a user name, which no node takes.`);
  if (url && /^wss?:$/.test(url.protocol) && url.port !== '0') return url;
  throw refuse(`"${revealHidden(clip(text))}" is not the URL of a user port.`);
}

async function targetOf(url: URL, resolve: Resolver): Promise<Target> {
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const family = isIP(host);
  const found = family
    ? [{ address: host, family }]
    : await within(
        LOOKUP_MS,
        resolve(host).catch(() => []),
      );
  return {
    url: url.origin + (url.pathname + url.search).replace(/^\/$/, ''),
    port: Number(url.port || (url.protocol === 'wss:' ? 443 : 80)),
    addresses: found ?? [],
  };
}

/** Looks each name up once. If one address is refused, the whole call is, before any connection. */
export async function findTargets(
  urls: readonly string[],
  { resolve, allowsPrivate }: { resolve: Resolver; allowsPrivate: boolean },
): Promise<Target[]> {
  const found = await Promise.all(urls.map(parseUrl).map((url) => targetOf(url, resolve)));
  const refused = found.find(
    ({ addresses }) =>
      !allowsPrivate && !addresses.every(({ address }) => isPublicAddress(address)),
  );
  if (!refused) return [...new Map(found.map((target) => [target.url, target])).values()];
  throw new DeployError(
    'ADDRESS_NOT_ALLOWED',
    `${clip(refused.url)} leads to an address that is not public, and others can reach this server.`,
    {
      hint: 'Run `evernode-mcp status` on your own machine. If you run this server and trust its callers, set EVERNODE_MCP_ALLOW_PRIVATE_NODES=true.',
    },
  );
}
