export interface NetworkFamily {
  words: string;
  mainnet: string;
  testnet: string;
  /** The coin that pays for gas. */
  coin: string;
}

const family = (words: string, mainnet: string, testnet: string, coin = 'eth'): NetworkFamily => ({
  words,
  mainnet,
  testnet,
  coin,
});

export const ETHEREUM = family('ethereum', 'ethereum-mainnet', 'ethereum-sepolia');

export const FAMILIES: readonly NetworkFamily[] = [
  ETHEREUM,
  family('arbitrum arbitrum_one arb arb1 arbi', 'arbitrum-one', 'arbitrum-sepolia'),
  family('base', 'base-mainnet', 'base-sepolia'),
  family('optimism op', 'optimism-mainnet', 'optimism-sepolia'),
  family('polygon poly', 'polygon-mainnet', 'polygon-amoy', 'pol'),
  family('avalanche c_chain', 'avalanche-c-chain', 'avalanche-fuji', 'avax'),
  family('bsc binance binance_smart_chain bnb_smart_chain', 'bsc-mainnet', 'bsc-testnet', 'bnb'),
  family('anvil', 'anvil', 'anvil'),
  family('ganache', 'ganache', 'ganache'),
];

/** Words that choose within a family, by the network that they mean when they stand alone. */
export const VARIANTS = {
  mainnet: 'mainnet main_net main_network',
  testnet: 'testnet testnets test_net test_network',
  local: 'local localhost',
  'ethereum-sepolia': 'sepolia',
  'polygon-amoy': 'amoy',
  'avalanche-fuji': 'fuji',
} as const;

export type Variant = keyof typeof VARIANTS;

/** Known by name, so that a request for one is never answered from the wallet's network. */
export const OTHER_NETWORKS = `bitcoin solana cardano tron ripple polkadot cosmos dogecoin litecoin
  fantom zksync starknet linea gnosis celo cronos moonbeam aptos sui tezos algorand goerli ropsten
  rinkeby kovan holesky hoodi mumbai`;

/** By ticker. */
export const COINS: Readonly<Record<string, string>> = {
  eth: 'eth ether ethers ethereum',
  btc: 'btc bitcoin bitcoins',
  bnb: 'bnb tbnb binance binance_coin binancecoin',
  pol: 'pol matic polygon',
  avax: 'avax avalanche',
  arb: 'arb arbitrum',
  op: 'op optimism',
  sol: 'sol solana',
  ada: 'ada cardano',
  xrp: 'xrp ripple',
  doge: 'doge dogecoin',
  dot: 'dot polkadot',
  ltc: 'ltc litecoin',
  trx: 'trx tron',
  link: 'link chainlink',
  shib: 'shib shiba shiba_inu',
  usdt: 'usdt tether',
  usdc: 'usdc usd_coin',
  dai: 'dai',
  weth: 'weth',
  wbtc: 'wbtc',
  uni: 'uni',
  aave: 'aave',
  atom: 'atom cosmos',
  xlm: 'xlm stellar',
  xmr: 'xmr monero',
  toncoin: 'toncoin',
  pepe: 'pepe',
  algo: 'algorand',
  apt: 'aptos',
  bch: 'bch bitcoin_cash',
  celo: 'celo',
  cro: 'cronos',
  etc: 'ethereum_classic',
  fil: 'filecoin',
  ftm: 'ftm fantom',
  hbar: 'hbar hedera',
  near: 'near_protocol',
  sui: 'sui',
  xtz: 'xtz tezos',
  zec: 'zec zcash',
};

export const CURRENCIES: Readonly<Record<string, string>> = {
  usd: 'usd $ dollar dollars us_dollars bucks dollaro dollari dolar dolares',
  eur: 'eur € euro euros',
  gbp: 'gbp £ pound pounds british_pounds sterling sterline libras livres pfund',
  jpy: 'jpy ¥ yen japanese_yen yenes',
  aud: 'aud australian_dollar australian_dollars',
  cad: 'cad canadian_dollar canadian_dollars',
  chf: 'chf franc francs swiss_franc swiss_francs franchi francos franken',
  cny: 'cny yuan chinese_yuan rmb renminbi',
  inr: 'inr ₹ rupee rupees indian_rupees rupie',
  krw: 'krw',
  brl: 'brl',
  mxn: 'mxn',
};
