import { definePrompt, TOOLS } from '../../core/index.js';

/** The path from an idea to a deployment. A step is left out if its tool is not loaded. */
const STEPS: readonly { tool: string; text: string; without?: string }[] = [
  {
    tool: 'recommend_pattern',
    text:
      'Call recommend_pattern with the idea. Tell me the template, the node count and the ' +
      'warnings. It matches keywords, so check its choice against list_templates.',
  },
  {
    tool: 'generate_contract',
    text:
      'Call generate_contract with a `dir` (if no folder is allowed, save its files), and read README.md. Ask me for the public key of ' +
      'the admin, or leave it out. Put my logic in src/contract.js, and keep its tests and ' +
      'scenario.json up to date.',
  },
  {
    tool: 'check_determinism',
    text:
      'Pass the project to check_determinism and check_contract_api. Fix ' +
      'every high and medium finding. Do not suppress one just to get past it.',
  },
  {
    tool: 'simulate_cluster',
    text:
      'Pass the project to simulate_cluster, on 3 nodes and on the number that I will run, and ' +
      'then to fuzz_contract. Go on only when the verdict is "agreed".',
    without:
      'Run `evernode-mcp simulate <dir>` in a shell, or ask me to. Go on only when the verdict ' +
      'is "agreed". With `--plugin simulator`, this server offers that as a tool.',
  },
  {
    tool: 'recommend_hosts',
    text:
      'Call recommend_hosts with cluster_size, and estimate_lease_cost for as long as I want it ' +
      'to run. Tell me the cost. If no hosts come back, say so, and invent none.',
  },
  {
    tool: 'check_deployment',
    text: 'Run `npm install && npm run build`. Give the project and the hosts to check_deployment, and fix what it finds.',
  },
  {
    tool: 'generate_deploy_commands',
    text:
      'Call generate_deploy_commands, for a local cluster first. Leases spend EVR, so give me the ' +
      'commands to run. If one fails, pass its output to explain_error.',
  },
  {
    tool: 'generate_settlement',
    text:
      'If the contract holds money, call generate_settlement, for testnet first, and pass on its ' +
      'notes. Its files become part of the contract: check, simulate and build again before the ' +
      'deployment that will hold real money.',
  },
  {
    tool: 'inspect_cluster',
    text:
      "Once it is deployed, call inspect_cluster with every node's URL. Give me an " +
      '`evernode-mcp status` line for cron, which warns before a lease ends.',
  },
];

export const buildPrompt = definePrompt({
  name: 'build_dapp',
  title: 'Build a HotPocket dApp',
  description:
    'Go from an idea to a contract that holds consensus, then cost, deploy and settle it.',
  arguments: [{ name: 'use_case', description: 'What the dApp should do' }],
  inject: { tools: TOOLS },
  render({ use_case }, { tools }) {
    const steps = STEPS.flatMap(({ tool, text, without }) =>
      tools.has(tool) ? text : (without ?? []),
    );
    return [
      'Help me build a HotPocket dApp for Evernode.',
      use_case?.trim() ? `The idea: ${use_case.trim()}` : 'First ask me what it should do.',
      steps.map((step, index) => `${index + 1}. ${step}`).join('\n'),
      'After any change to the contract, check and simulate it again. Never ask me for a secret ' +
        'or a private key: no tool takes one.',
    ].join('\n\n');
  },
});
