import { has } from '../language/tokens.js';
import type { ToolInfo } from '../protocol.js';
import type { Draft } from './draft.js';

export const OVERVIEW = `I help to build HotPocket contracts, read EVM chains, and prepare transactions for your wallet. Try:
- I need an escrow dApp
- Find cheap Evernode hosts
- What is my balance on Base?
- Send 0.01 ETH to 0x…
- Deploy a contract, or audit one`;

const ANSWERS: Record<string, string> = {
  key: 'Your wallet holds your keys, and I never see them. Nothing moves until you confirm a card and sign in your wallet.',
  model:
    'No language model is in use: a built-in interpreter reads your words. Whoever runs the server can add one by setting CLAUDE_API_KEY, GEMINI_API_KEY or EVERNODE_MCP_OPENAI_URL.',
  evernode:
    'A HotPocket contract runs on every node of an Evernode cluster, and the nodes must agree. Ask me to generate one, check it, fuzz it, find hosts, cost a lease, write the deploy commands, list your leases, or look at a running cluster.',
  network:
    'I work on Ethereum, Arbitrum, Base, Optimism, Polygon, Avalanche and BSC, on a testnet of each, and on a local anvil or ganache. Name one in your request, or I use the one your wallet is on.',
};

/** A question about one tool is answered with that tool's own words. */
export function helpFor({ tokens, context }: Draft): string {
  const about = context.catalog.rank(tokens).find(({ tool }) => tool.name !== 'help');
  const topic =
    Object.keys(ANSWERS).find((term) => has(tokens, term)) ??
    (has(tokens, 'support') ? 'network' : '');
  if (has(tokens, 'thanks')) return 'You are welcome.';
  const tool = about && about.likeness > 0.5 ? about.tool : undefined;
  const [example] = tool?._meta?.examples ?? [];
  const aboutTool =
    example && !has(tokens, 'system', 'help') && `${tool?.description} Try "${example}".`;
  return ANSWERS[topic] ?? (aboutTool || OVERVIEW);
}

const skill = (name: string, description: string, examples: string, field?: string): ToolInfo => ({
  name,
  description,
  inputSchema: { type: 'object', ...(field && { properties: { [field]: {} }, required: [field] }) },
  annotations: { readOnlyHint: true },
  _meta: { examples: examples.split(' | ') },
});

/** What the page does without a tool. These are ranked with the tools. */
export const PAGE_SKILLS = [
  skill(
    'help',
    '',
    'hello | thanks | how do I do it? | how | explain | the system | what is HotPocket? | what is supported? | which model? | my keys | can you help? | what can you do | what kinds of things can I ask you?',
  ),
  skill(
    'switch',
    'Offers to switch your wallet.',
    'switch to Base | switch network',
    'networkName',
  ),
  skill(
    'whichNetwork',
    'Names the network.',
    'which network am I on? | the network that I am connected to',
  ),
  skill(
    'download',
    'Downloads the code.',
    'give me the zip | download it | download the files of the project | save the code',
  ),
];
