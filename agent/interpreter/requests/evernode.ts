import type { Clause } from '../clause.js';
import { ask, call, type Plan, type Planner } from '../plan.js';
import { is } from '../tokens.js';

const TEMPLATE_WORDS = {
  escrow: /escrow/,
  subscription: /subscri/,
  game_backend: /game|leaderboard/,
  voting: /vot(e|ing)|ballot|poll/,
  token_gated: /gated|allowlist/,
  oracle_consumer: /oracle/,
  streaming_payment: /stream|vesting/,
  multisig_treasury: /multi.?sig|treasury/,
  payment_splitter: /split|royalt/,
  blank: /blank|empty|hello|echo/,
};
const XAHAU_ADDRESS = /\br[1-9A-HJ-NP-Za-km-z]{24,34}\b/;
const HOURS_IN = { moment: 1, hour: 1, day: 24, week: 168, month: 720, year: 8760 };

function numberBefore(clause: Clause, unit: string): number | undefined {
  const digits = new RegExp(String.raw`(\d*\.?\d+)[\s-]*${unit}`, 'i').exec(clause.text)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

const templateIn = ({ text }: Clause): string | undefined =>
  Object.entries(TEMPLATE_WORDS).find(([, words]) => words.test(text.toLowerCase()))?.[0];

export const planGenerate: Planner = (clause) => {
  const template = templateIn(clause);
  const name = clause.tokens.find((token) => is(clause.beside(token, -1), 'named'))?.raw;
  if (template) return { steps: [call('generate_contract', { template, name })] };
  const saysWhatFor = clause.tokens.some(
    ({ raw, word, spelling }) => spelling === 'unknown' && raw !== name && word !== 'dapp',
  );
  const choices = saysWhatFor
    ? call('recommend_pattern', { use_case: clause.text })
    : call('list_templates');
  return { steps: [choices, { say: 'Which template?' }], awaiting: 'template' };
};

export const planSettlement: Planner = (clause, { earlier, memory }) => {
  const template = templateIn(clause) ?? earlier.template ?? memory.template;
  const drops = /(?<![\d.,])(\d+) ?drops\b/i.exec(clause.text)?.[1];
  const slots = { template, limit: drops ?? earlier.limit };
  if (!template) return ask('template', 'Which template was the project made from?', slots);
  if (!slots.limit)
    return ask(
      'limit',
      'What is the most that one payout may send? Give it as in "5000000 drops", which is 5 XAH.',
      slots,
    );
  return { steps: [call('generate_settlement', { template, limit_drops: slots.limit })] };
};

const UPLOAD_FIRST: Plan = {
  steps: [{ say: "Choose the contract's files, or ask me to generate one." }, { upload: 'check' }],
};

export const planCheck: Planner = (_, { hasProject, solidityFile }) => {
  if (hasProject) return { steps: [call('check_determinism'), call('check_contract_api')] };
  return solidityFile ? { steps: [call('scanVulnerabilitiesApi')] } : UPLOAD_FIRST;
};

export const planSimulation: Planner = (clause, { hasProject, hasScenario }) => {
  if (!hasProject) return UPLOAD_FIRST;
  // Each JSON object or quoted text is one user's input, in a round of its own.
  const inputs = clause.message.match(/\{.*?\}(?=[^{}]*(?:\{|$))|(?<=")[^"]+(?=")/g) ?? [];
  const rounds = inputs.map((data) => ({ inputs: [{ user: 'alice', data }] }));
  const nodes = numberBefore(clause, 'node');
  if (rounds.length > 0) return { steps: [call('simulate_cluster', { nodes, rounds })] };
  if (hasScenario) return { steps: [call('simulate_cluster', { nodes })] };
  const idle = call('simulate_cluster', { nodes, rounds: [{ inputs: [] }, { inputs: [] }] });
  const advice =
    'Those rounds had no input. To exercise the contract, add some: simulate it with {"cmd": "…"}.';
  return { steps: [idle, { say: advice }] };
};

export const planHosts: Planner = (clause) => {
  const address = XAHAU_ADDRESS.exec(clause.text)?.[0];
  if (address) return { steps: [call('host_diagnostics', { address })] };
  const prefer = /reput|reliab|best/i.test(clause.text)
    ? 'reputation'
    : /capacity|slots/i.test(clause.text)
      ? 'capacity'
      : undefined;
  const country = /\bin ([A-Z]{2})\b/.exec(clause.text)?.[1];
  const limit = numberBefore(clause, String.raw`(\w+ ){0,2}hosts`);
  return { steps: [call('recommend_hosts', { prefer, country, limit })] };
};

export const planLeaseCost: Planner = (clause, { earlier }) => {
  const [moments] = Object.entries(HOURS_IN).flatMap(([unit, hours]) => {
    const count = numberBefore(clause, unit);
    return count === undefined ? [] : count * hours;
  });
  const lease = {
    evr_per_moment: numberBefore(clause, 'evr') ?? earlier.lease?.evr_per_moment,
    moments: moments ?? earlier.lease?.moments,
    nodes: numberBefore(clause, '(node|host)') ?? earlier.lease?.nodes,
  };
  const missing = [
    lease.evr_per_moment === undefined && 'the price of a moment, as in "0.002 EVR"',
    lease.moments === undefined && 'the time, as in "30 days"',
    lease.nodes === undefined && 'the size, as in "3 nodes"',
  ].filter(Boolean);
  if (missing.length > 0) return ask('lease', `Tell me ${missing.join(', and ')}.`, { lease });
  return { steps: [call('estimate_lease_cost', lease)], slots: { lease } };
};

export const planDeployCommands: Planner = (clause) => {
  const nodes = numberBefore(clause, 'node');
  const host = XAHAU_ADDRESS.exec(clause.text)?.[0];
  const isCluster = clause.hasWord('cluster') || (nodes ?? 0) > 1;
  const mode = /local/i.test(clause.text) ? 'local' : isCluster ? 'cluster' : 'single';
  return { steps: [call('generate_deploy_commands', { mode, nodes, host })] };
};
