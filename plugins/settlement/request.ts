import { KernelError } from '../../core/index.js';
import { credentialsInUrl, findSecrets } from '../../secrets/index.js';
import { parseAddress, type Address } from './address.js';
import { parseLimit } from './limit.js';
import { NETWORKS, type NetworkName } from './networks.js';
import type { SettlementInput } from './schema.js';

/** The arguments of generate_settlement, checked and decoded. */
export interface SettlementRequest {
  template: SettlementInput['template'];
  network: NetworkName;
  limit: bigint;
  account?: Address;
  destination?: Address;
  signers: string[];
  quorum?: number;
  servers: string[];
}

function parseSigners(given: string[], network: NetworkName, account?: Address): string[] {
  const signers = given.map((text, at) => parseAddress(text, `signers[${at}]`, network).classic);
  const repeated = signers.find((signer, at) => signers.indexOf(signer) !== at);
  if (repeated !== undefined) {
    throw new KernelError('INVALID_ARGUMENTS', `signers lists ${repeated} twice.`, {
      hint: 'Each node has its own address: ask each node for it, at its own URL.',
    });
  }
  if (account && signers.includes(account.classic)) {
    throw new KernelError('INVALID_ARGUMENTS', 'An account cannot be on its own signer list.', {
      hint: `Take ${account.classic} out of signers.`,
    });
  }
  return signers;
}

function checkQuorum(quorum: number, signerCount: number): void {
  if (signerCount === 0) return;
  const least = Math.floor(signerCount / 2) + 1;
  if (quorum >= least && quorum <= signerCount) return;
  const effect = quorum < least ? 'lets a minority of hosts spend' : 'can never be reached';
  throw new KernelError('INVALID_ARGUMENTS', `A quorum of ${quorum} in ${signerCount} ${effect}.`, {
    hint: `Choose from ${least} to ${signerCount}, or leave quorum out.`,
  });
}

function parseServer(given: string, at: number): string {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw new KernelError('INVALID_ARGUMENTS', `servers[${at}] is not an http or https URL.`, {
      hint: `Give a JSON-RPC endpoint, such as ${NETWORKS.testnet.rpcUrl}, not a WebSocket one.`,
    });
  }
  if (credentialsInUrl(url.href).length > 0 || findSecrets(given).length > 0) {
    const what =
      url.username || url.password ? 'a user name or password' : 'what looks like an API key';
    throw new KernelError('INVALID_ARGUMENTS', `servers[${at}] holds ${what}.`, {
      hint: 'The URL goes into contract state, which every host can read. Give a server that needs no key, or your own proxy that adds it.',
    });
  }
  return url.href;
}

function requireTwoHosts(servers: string[]): void {
  if (new Set(servers.map((url) => new URL(url).hostname.replace(/\.$/, ''))).size > 1) return;
  const problem =
    'On mainnet, servers must name two hosts or more: one alone could invent a deposit.';
  throw new KernelError('INVALID_ARGUMENTS', problem, {
    hint: `Give servers of different operators, such as ${NETWORKS.mainnet.rpcUrl} and your own. With three, one may be down.`,
  });
}

export function parseRequest(input: SettlementInput): SettlementRequest {
  const { template, network, quorum } = input;
  const address = (field: 'cluster_account' | 'dest'): Address | undefined =>
    input[field] === undefined ? undefined : parseAddress(input[field], field, network);
  const limit = parseLimit(input.limit_drops);
  const account = address('cluster_account');
  const destination = address('dest');
  if (account && account.classic === destination?.classic) {
    throw new KernelError('INVALID_ARGUMENTS', 'dest is the cluster account itself.', {
      hint: 'An account cannot pay itself, so every payout would fail. Give the payee as dest.',
    });
  }
  const signers = parseSigners(input.signers ?? [], network, account);
  if (quorum !== undefined) checkQuorum(quorum, signers.length);
  const servers = input.servers?.length
    ? input.servers.map(parseServer)
    : [NETWORKS[network].rpcUrl];
  if (network === 'mainnet') requireTwoHosts(servers);
  return { template, network, limit, account, destination, signers, quorum, servers };
}
