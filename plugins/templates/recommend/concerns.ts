/** Something in a description that needs advice, whichever template fits. */
export interface Concern {
  phrases: readonly string[];
  note: string;
}

export const MONEY_PHRASES = [
  'pay|paid|payment|payout|repay|money|fund|crowdfunding|deposit|withdraw|refund|fee|revenue',
  'cash|prize|bet|wager|donate|donation|tip|buy|sell|purchase|loan|lend|salary|auction|swap',
  '#|send|hold|some|in xah|xrp|evr',
];

export const OUTSIDE_DATA_PHRASES = [
  'external|outside|third-party|off-chain|real-world|live ... data|api|source|service|event|price',
  'weather|rainfall|webhook|scrape',
  'fetch|call|query|poll ... api|url|website|endpoint',
];

export const DETERMINISM_CONCERNS: readonly Concern[] = [
  {
    phrases: ['random|randomly|randomness|rng|lottery|raffle|dice|shuffle|loot|roulette|coin-flip'],
    note:
      'Math.random and crypto.random* differ on every node. Derive chance from ctx.lclHash. It ' +
      'is public, so where a prize rides on it, have players commit first and reveal later.',
  },
  {
    phrases: [
      'deadline|expire|expiry|timeout|timer|timestamp|schedule|countdown|cooldown|date|auction',
      'minute|hour|hourly|day|daily|week|weekly|month|monthly|year|yearly',
    ],
    note:
      'Count time in ledgers (ctx.lclSeqNo), or use the agreed ctx.timestamp, in UTC. Date.now() ' +
      'differs on every node, and no timer outlives its round.',
  },
  {
    phrases: ['sql|sqlite|database'],
    note:
      "SQLite works in the state folder. Avoid random(), CURRENT_TIMESTAMP and 'now', await " +
      'each statement, and close the database before the round ends.',
  },
  {
    phrases: ['uuid|guid|nanoid', 'unique id|identifier|code', 'short link|url|code'],
    note: 'Number records from a counter in the state. uuid v4 and nanoid differ on every node.',
  },
  {
    phrases: ['ai|llm|gpt|chatgpt|openai|chatbot', 'machine learning', 'language model'],
    note:
      "A model's answer differs on every call, so nodes will not agree on it. Run it outside " +
      'the contract, and send the result in as an input from a key that you trust.',
  },
  {
    phrases: ['send|sent ... email|sms|notification', 'webhook'],
    note:
      'Every node runs the contract, so each would send its own message. Queue it in the state, ' +
      'and let one client outside read the queue and send.',
  },
];

export const PLATFORM_CONCERNS: readonly Concern[] = [
  {
    phrases: ['secret|private|privacy|anonymous|confidential|sealed|hidden|password|medical|poker'],
    note:
      'Every host can read the state and the inputs. Encrypt on the client, or commit to a hash ' +
      'and reveal later.',
  },
  {
    phrases: ['real-time|realtime|fps|shooter|high-frequency', 'low latency'],
    note:
      'A reply takes a consensus round or two, of 2 s each by default. Keep fast interaction ' +
      'outside the contract, and send it the results.',
  },
  {
    phrases: ['video|photo|image|music|movie', 'large|big file', 'file storage|sharing|hosting'],
    note: 'Every node stores and hashes the whole state. Keep media elsewhere, and store its hash.',
  },
  {
    phrases: ['solidity|ethereum|evm|erc|metamask|uniswap'],
    note:
      'These templates are JavaScript for HotPocket, which does not run Solidity. The evm plugin ' +
      '(--plugin evm) has the tools for EVM chains.',
  },
  {
    phrases: ['nft|uritoken|mint', 'token holder|ownership|balance'],
    note:
      'Tokens live on Xahau, and no template mints them or looks up who holds one. The admin, or ' +
      'a service with its key, has to tell the contract.',
  },
];
