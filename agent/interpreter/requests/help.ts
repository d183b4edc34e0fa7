import { call, needsWallet, say, type Planner } from '../plan.js';
import type { Concept } from '../vocabulary/concepts.js';

export const OVERVIEW = `I read EVM chains, prepare transactions for your wallet, and help to build HotPocket contracts. Try:
- What is my balance on Base?
- Send 0.01 ETH to 0x…
- Deploy a contract, or audit one
- Call balanceOf on MyToken with my address
- Generate a HotPocket escrow contract and check it
- Find cheap Evernode hosts`;

const NETWORKS =
  'I work on Ethereum, Arbitrum, Base, Optimism, Polygon, Avalanche and BSC, on a testnet of each, and on a local anvil or ganache. Name one in your request, or I use the one your wallet is on.';
const WALLET =
  'Your wallet holds your keys, and I never see them. Any browser wallet will do. Connect it and sign in; I then use its account and network unless you name others.';

/** The first that fits is given. */
const ANSWERS: [Concept[], string][] = [
  [
    ['evernode'],
    'A HotPocket contract runs on every node of a cluster, and the nodes must agree. Ask me to generate one from a template, check it, simulate it, find hosts, cost a lease, or write the deploy commands.',
  ],
  [['keys'], WALLET],
  [
    ['model'],
    'No language model is in use: a built-in interpreter reads your words. Whoever runs the server can add one by setting CLAUDE_API_KEY, GEMINI_API_KEY or EVERNODE_MCP_OPENAI_URL.',
  ],
  [
    ['audit'],
    'Say "audit a contract" and choose a .sol file. I show each finding on its line, and you can download the report. An audit is no proof that a contract is safe.',
  ],
  [['network'], NETWORKS],
  [
    ['deploy', 'upload', 'deployed'],
    'Say "deploy a contract", choose a .sol file and fill in its constructor. I compile it and show a card; you confirm it in your wallet. Once mined, it is saved in the server\'s registry, and "list my contracts" shows it.',
  ],
  [
    ['functions', 'contract', 'solidity'],
    'A smart contract is a program on a chain. Say "describe MyToken" to see its functions, then "call transfer on MyToken with 0x…, 100". Numbers are passed as you write them, in the contract\'s own units.',
  ],
  [
    ['gas'],
    'Gas is the fee that a network charges for a transaction. Ask "gas on Base" for the price now; every card shows its own estimate.',
  ],
  [['price'], 'Prices come from CoinGecko, for any coin that it lists. Ask "ETH price in EUR".'],
  [
    ['history', 'details', 'recent'],
    'History comes from the network\'s block explorer, or from the node on a local chain. Ask for "my last transactions", or paste a hash.',
  ],
  [
    ['send', 'transaction', 'transactions', 'confirm'],
    'Say "send 0.01 ETH to 0x…". I show a card with the recipient, amount and fee, and nothing moves until you confirm it and sign in your wallet. The sidebar then follows it until it is mined.',
  ],
  [['wallet', 'balance', 'address'], WALLET],
  [['supported'], NETWORKS],
  [['app'], `This page talks to an MCP server that runs the tools and holds no keys. ${OVERVIEW}`],
];

export const planHelp: Planner = (clause) =>
  say(ANSWERS.find(([concepts]) => clause.has(...concepts))?.[1] ?? OVERVIEW);

export const planWhereAmI: Planner = (_, { wallet }) =>
  say(
    wallet
      ? `Your wallet is on ${wallet.network ?? 'a network that I do not know'} (chain ${wallet.chainId}).`
      : needsWallet('see its network'),
  );

export const planPing: Planner = () => ({ steps: [call('ping')] });
