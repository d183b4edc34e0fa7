import { clip } from '../../../core/index.js';
import { EvmError, ambiguous } from '../errors.js';
import { NETWORKS, type Network } from './networks.js';

const FILLER = new Set(['the', 'on', 'network', 'net', 'chain', 'smart', 'c', 'pos', 'id']);
const KIND_WORDS = {
  mainnet: ['mainnet', 'main'],
  testnet: ['testnet', 'test'],
  local: ['local', 'localhost'],
};

/** Names that wallets and libraries use, in our words. */
const SPELLINGS: [RegExp, string][] = [
  [/\b(?:arbitrum|arb) ?(?:one|1)\b/, 'arbitrum mainnet'],
  [/\bhomestead\b/, 'ethereum mainnet'],
  [/\boptimistic(?: ethereum)?\b/, 'optimism'],
  [/\b(?:chapel|tbnb)\b/, 'bsc testnet'],
  [/\b(?:eip ?155|chainid|cchain)\b/, ''],
  [/(?<=[a-z])(sepolia|amoy|fuji|mainnet|testnet)\b/, ' $1'],
];

const wordsOf = (text: string): string[] =>
  SPELLINGS.reduce(
    (words, [pattern, meaning]) => words.replace(pattern, meaning),
    text
      .replace(/([a-z])([A-Z][a-z])/g, '$1 $2')
      .replace(/[_-]/g, ' ')
      .toLowerCase(),
  )
    .split(/[^\p{L}\p{N}]+/u)
    .filter((word) => word !== '' && !FILLER.has(word));

const vocabularyOf = ({ name, family, kind, chainId }: Network): string[] => [
  ...wordsOf(name),
  ...family,
  ...KIND_WORDS[kind],
  String(chainId),
];

function matchesOf(text: string): Network[] {
  if (/^(0x[\da-f]+|\d+)$/i.test(text)) {
    return NETWORKS.filter(({ chainId }) => chainId === Number(text));
  }
  const words = wordsOf(text);
  if (words.length === 0) return [];
  const matches = NETWORKS.filter((network) =>
    words.every((word) => vocabularyOf(network).includes(word)),
  );
  // By custom, "base" is Base's mainnet and "Sepolia" is Ethereum's.
  const customary = matches.find(({ family, kind, name }) =>
    words.includes('sepolia')
      ? name === 'ethereum-sepolia'
      : kind === 'mainnet' && words.some((word) => family.includes(word)),
  );
  return customary ? [customary] : matches;
}

/** The network that a name, a nickname or a chain id means. Asks if it could mean several. */
export function findNetwork(text: string): Network {
  const [network, ...others] = matchesOf(text.trim());
  if (!network) {
    throw new EvmError('UNKNOWN_NETWORK', `No network is named "${clip(text)}".`, {
      hint: `Choose one of: ${NETWORKS.map(({ name }) => name).join(', ')}.`,
    });
  }
  if (others.length === 0) return network;
  const names = [network, ...others].map(({ name }) => name);
  throw ambiguous('AMBIGUOUS_NETWORK', `Which network do you mean by "${clip(text)}"?`, names);
}
