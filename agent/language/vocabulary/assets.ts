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

export const FAMILIES: readonly NetworkFamily[] = [
  family('ethereum', 'ethereum-mainnet', 'ethereum-sepolia'),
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

/** Known by name, so that a request for one is never answered from the wallet's network. */
export const OTHER_NETWORKS = `btc sol ada xrp doge dot ltc trx xlm xmr atom xah evr
  bitcoin solana cardano tron ripple polkadot cosmos dogecoin litecoin
  fantom zksync starknet linea gnosis celo cronos moonbeam aptos sui tezos algorand goerli ropsten
  rinkeby kovan holesky hoodi mumbai`;

/** Groups of words, each with its ticker first. */
export const COINS = `
  evr evrs evers; xah; eth ether ethers ethereum; btc bitcoin bitcoins; bnb tbnb binance
  binance_coin binancecoin; pol matic polygon; avax avalanche; arb arbitrum; op optimism; sol
  solana; ada cardano; xrp ripple; doge dogecoin; dot polkadot; ltc litecoin; trx tron; link
  chainlink; shib shiba shiba_inu; usdt tether; usdc usd_coin; dai; weth; wbtc; uni; aave; atom
  cosmos; xlm stellar; xmr monero; toncoin; pepe; bch bitcoin_cash; celo; ftm fantom; hbar hedera;
  sui; xtz tezos; zec zcash`;

export const CURRENCIES = `
  usd $ dollar dollars us_dollars bucks dollaro dollari dolar dolares; eur € euro euros; gbp £
  pound pounds british_pounds sterling sterline libras livres pfund; jpy ¥ yen japanese_yen yenes;
  aud australian_dollar australian_dollars; cad canadian_dollar canadian_dollars; chf franc francs
  swiss_franc swiss_francs franchi francos franken; cny yuan chinese_yuan rmb renminbi; inr ₹ rupee
  rupees indian_rupees rupie; krw; brl; mxn`;
