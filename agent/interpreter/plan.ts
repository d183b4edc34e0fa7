import type { Situation } from '../engine.js';
import type { Json, ToolCall, UploadPurpose } from '../protocol.js';
import type { Clause } from './clause.js';
import { namedNetworks, unknownNetwork } from './networks.js';

/** The parameters of a request, as far as they are known. */
export interface Slots {
  networks?: string[];
  address?: string;
  hash?: string;
  coins?: string[];
  currencies?: string[];
  amount?: string;
  /** What the amount is counted in: a ticker, or a token's name or address. */
  asset?: string;
  contract?: string;
  functionName?: string;
  args?: unknown[];
  template?: string;
  limit?: string;
  lease?: Record<string, number | undefined>;
}

export type Step =
  { say: string } | { call: ToolCall } | { upload: UploadPurpose } | { switchTo: string };

export interface Plan {
  steps: Step[];
  slots?: Slots;
  /** The parameter that the last step asks for. */
  awaiting?: keyof Slots;
}

/** What "it", "there" and "the first one" can refer to. */
export interface Memory {
  network?: string;
  /** The last that the person typed. */
  address?: string;
  coins?: string[];
  hash?: string;
  contract?: string;
  template?: string;
  listed: { contractName: string; contractAddress: string; networkName: string }[];
}

export interface Context extends Situation {
  memory: Memory;
  /** The names of the contracts that the conversation has met. */
  known: string[];
  /** For a follow-up: what the request already had, and what was asked for. */
  earlier: Slots;
  awaiting?: keyof Slots;
}

export type Planner = (clause: Clause, context: Context) => Plan;

export const say = (text: string): Plan => ({ steps: [{ say: text }] });

export const ask = (awaiting: keyof Slots, question: string, slots: Slots): Plan => ({
  steps: [{ say: question }],
  slots,
  awaiting,
});

export const call = (name: string, args: Json = {}): Step => ({ call: { name, args } });

export const needsWallet = (purpose: string): string =>
  `Connect a wallet and sign in to ${purpose}.`;

export const askAboutNetwork = (name: string, slots: Slots): Plan =>
  ask(
    'networks',
    `I don't know a network called "${name}". Which do you mean: Ethereum, Arbitrum, Base, Optimism, Polygon, Avalanche, BSC, or a testnet of one?`,
    slots,
  );

export const orEarlier = <Item>(found: Item[], earlier?: Item[]): Item[] | undefined =>
  found.length > 0 ? found : earlier;

/**
 * Settles the networks of a request and plans each, or asks. With none named, `networkName` is
 * undefined and the wallet's network is used.
 */
export function onNetworks(
  clause: Clause,
  context: Context,
  slots: Slots,
  plan: (networkName: string | undefined) => Step[],
): Plan {
  const named = namedNetworks(clause);
  const stranger = named.length === 0 ? unknownNetwork(clause) : undefined;
  if (stranger) return askAboutNetwork(stranger.raw, slots);
  const { memory, earlier, wallet } = context;
  const refersBack =
    clause.hasWord('same', 'there', 'stessa', 'misma', 'meme') ||
    /\b(on it|that (network|chain))\b/i.test(clause.text);
  const remembered = refersBack && memory.network ? [memory.network] : undefined;
  const meansCurrent = clause.has('current') && clause.has('network');
  const networks = orEarlier(
    named,
    remembered ?? (meansCurrent ? undefined : (slots.networks ?? earlier.networks)),
  );
  if (!networks && (!wallet || (context.awaiting === 'networks' && !meansCurrent))) {
    return ask('networks', 'On which network?', slots);
  }
  return { steps: (networks ?? [undefined]).flatMap(plan), slots: { ...slots, networks } };
}
