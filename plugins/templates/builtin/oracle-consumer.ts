import { builtinTemplate } from './builtin-template.js';

export const oracleConsumer = builtinTemplate({
  name: 'oracle_consumer',
  description:
    'Stores outside data when a majority of all nodes, each looking for itself, agree on it.',
  runtime: 'basic',
  isOracle: true,
  keywords: [
    'oracle|chainlink',
    'price|data|news feed',
    'external|outside|third-party|off-chain|offchain|real-world ... data|api|source|service|event|price|result',
    'fetch|call|query|poll|pull|read|scrape|check|consume|from ... api|url|website|endpoint|sensor|internet|web|coingecko',
    'weather|rainfall|temperature|earthquake',
    'exchange|interest|fx rate',
    'btc|bitcoin|eth|xrp|xah|stock|gold|oil|market|spot|current|live|latest price',
    'price of ... btc|bitcoin|eth|xrp|xah|stock|gold|oil',
    'flight ... delay|cancelled|late',
    'sports|football|soccer|nba|nfl|cricket|race ... result|outcome|score',
    'result|outcome|score of ... sports|football|soccer|nba|nfl|cricket|race',
    'prediction market',
  ],
  hints: [
    'api|endpoint|rest',
    'feed',
    'fetch',
    'http|https',
    'sensor|iot|satellite',
    'price|quote',
    'usd|dollar|eur',
    'external|outside',
    'live|latest|current',
    'insurance|parametric',
  ],
  notes: [
    'List what to observe as "sources" in src/config.json. Run at least 5 nodes: README.md says ' +
      'what lost NPL messages can still do.',
  ],
  stateModel: 'For each source, the last agreed value and the ledger in which it was agreed.',
  determinismNotes: [
    'Count votes against the whole UNL, not the messages heard, and never in order of arrival.',
    'Lost NPL messages can leave only some nodes with a majority. Pick sources that rarely differ.',
    'ctx.unl.onMessage takes one listener a round, so an oracle and settlement must share it.',
  ],
});
