import { builtinTemplate } from './builtin-template.js';

const LOOK_UP =
  'fetch|call|query|poll|pull|read|scrape|check|consume|look-up|look-it-up|find-out|' +
  'retrieve|=import|ingest|observe|monitor|bring|know|learn|ask|watch|react|report|publish|' +
  'look-at';
const SOURCE =
  'api|url|website|endpoint|sensor|internet|web|webpage|web-service|coingecko|' +
  'coinmarketcap|binance|kraken|coinbase|thermometer|gauge|satellite|rss|news-site|' +
  'tracking-site|cloud-service|json-file';
const ASSET =
  'btc|bitcoin|eth|ether|ethereum|xrp|xah|stock|gold|silver|oil|wheat|commodity|' +
  'electricity|fuel|currency|gas|share';
const FACT =
  'rain|snow|wind|flood|storm|hurricane|drought|frost|humidity|forecast|air-quality|' +
  'inflation|flight|final-score|who-won|exchange|ticker|dow-jones|nasdaq|ftse|s-p|' +
  'stock-market|statistics|gps|headline|=readings|=reading|=measurements';

export const oracleConsumer = builtinTemplate({
  name: 'oracle_consumer',
  description:
    'Stores outside data when a majority of all nodes, each looking for itself, agree on it.',
  runtime: 'basic',
  isOracle: true,
  keywords: [
    'oracle|chainlink|pyth',
    'price|data|news feed',
    'external|outside|third-party|off-chain|offchain|real-world|real-life ... data|api|' +
      'source|service|event|price|result|fact|information|value|number',
    'outside|real world',
    `fetch|call|query|poll|pull|read|scrape|check|consume|from ... ${SOURCE}`,
    'weather|rainfall|snowfall|temperature|earthquake',
    'exchange|interest|fx|inflation|conversion rate|figure',
    `${ASSET}|market|spot|current|live|latest price`,
    `price|value of|from ... ${ASSET}`,
    'dow-jones|nasdaq|ftse|stock-market|stock-index',
    `${ASSET} drop|fall|rise|go|hit|reach|cross above|below|under|over|#`,
    'flight|train ... delay|cancelled|late',
    'sports|football|soccer|nba|nfl|cricket|tennis|baseball|basketball|race ... result|' +
      'outcome|score',
    'result|outcome|score of ... sports|football|soccer|nba|nfl|cricket|tennis|baseball|' +
      'basketball|race',
    'prediction market',
    'api|website|sensor|airline|courier|exchange say|report|show|confirm',
  ],
  hints: [
    'api|endpoint|rest-api',
    'feed',
    'fetch',
    'http|https',
    'sensor|iot|satellite|thermometer|gauge',
    'price|quote',
    'usd|dollar|eur|euro|fiat',
    'external|outside',
    'live|latest|current|up-to-date|today|yesterday|last-night',
    'insurance|parametric',
    `${LOOK_UP} & ${SOURCE}`,
    `${LOOK_UP}|agree|whether|record|store|use & ${FACT}`,
    `${ASSET} & worth|cost|trading-at|rate|value & today|now|current|latest|${LOOK_UP}|agree`,
    `data|information|figure|number|status & on|from ... ${SOURCE}|server|site`,
    'official|government|agency|bureau & publish|announce|=reported|=reports',
    'node|cluster agree & value|number|figure|fact|data|what|whether',
    'bring|get|put|import ... on-chain|onchain|into-the-contract & data|figure|number|result|' +
      'statistic|index|rate',
  ],
  notes: [
    'List what to observe as "sources" in src/config.json. Run at least 5 nodes: README.md says ' +
      'how a lost NPL message can fork the cluster, which check reports as a high npl-timeout.',
  ],
  stateModel: 'For each source, the last agreed value and the ledger in which it was agreed.',
  determinismNotes: [
    'Count votes against the whole UNL, not the messages heard, and never in order of arrival.',
    'Lost NPL messages can leave only some nodes with a majority. Pick sources that rarely differ.',
    'ctx.unl.onMessage takes one listener a round, so an oracle and settlement must share it.',
  ],
});
