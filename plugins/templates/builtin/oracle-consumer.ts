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
    'Stores outside data: the median of what a majority of all nodes saw, each for itself.',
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
    'List what to observe as "sources" in src/config.json, each with several "feeds". `observe` ' +
      'replies "pending": read the value with `result` or `read`, two ledgers later.',
  ],
  stateModel: 'For each source, the last agreed value and the ledger in which it was agreed.',
  determinismNotes: [
    'What a node sees must enter as a signed report, in an ordinary input. A vote over NPL can fork.',
    'Count reports against the whole UNL, and take the median of numbers.',
  ],
});
