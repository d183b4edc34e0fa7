import { describe, expect, test } from '@jest/globals';
import { wordlist } from '@scure/bip39/wordlists/english';
import fc from 'fast-check';
import { blankSecrets, credentialsInUrl, findSecrets, maskSecrets } from './index.js';
import { leakOf, publicValuesFrom, secretsFrom } from './test-support/samples.js';

const SAMPLES = secretsFrom(1);
const { secret: KEY } = SAMPLES.evmKey;
const { secret: OTHER_KEY } = secretsFrom(2).evmKey;
const { secret: SEED } = SAMPLES.seed;
const { secret: TOKEN } = SAMPLES.github;
const WORDS = SAMPLES.phrase.secret.split(' ');
const ROWS = SAMPLES.secretNumbers.secret.split(' ');
const PUBLIC = publicValuesFrom(1);

const SURROUNDINGS = [
  (text) => text,
  (text) => `Error: could not use ${text} (code 7)`,
  (text) => `${text.replace(/^/gm, '// ')}\r\nconst a = 1;`,
  (text) => `/**\n * ${text}\n */`,
  (text) => JSON.stringify({ message: `failed:\n${text}\n` }),
  (text) => `\x1b[31m${text}\x1b[0m`,
];
const cases = fc.tuple(fc.nat(), fc.constantFrom(...SURROUNDINGS));
const RUNS = { seed: 14, numRuns: 150 };

test('masks a secret of every kind wherever it stands, and keeps the lines', () => {
  fc.assert(
    fc.property(cases, ([seed, surround]) => {
      for (const [kind, { secret, text }] of Object.entries(secretsFrom(seed))) {
        const given = surround(text);
        const masked = maskSecrets(given);
        expect([kind, masked, leakOf(secret, masked)]).toEqual([kind, masked, undefined]);
        expect(masked.split('\n')).toHaveLength(given.split('\n').length);
        expect(blankSecrets(given)).toHaveLength(given.length);
        expect(maskSecrets(masked)).toBe(masked);
      }
    }),
    RUNS,
  );
});

test('leaves public keys, addresses, hashes and code alone', () => {
  fc.assert(
    fc.property(cases, ([seed, surround]) => {
      for (const [name, value] of Object.entries(publicValuesFrom(seed))) {
        const spellings = [value, `${name}: "${value}"`, `https://rpc.example/tx/${value}`];
        expect(spellings.map(surround).filter((text) => findSecrets(text).length > 0)).toEqual([]);
      }
    }),
    RUNS,
  );
});

test('finds a secret after nine megabytes with no break', () => {
  expect(findSecrets(`"${'x'.repeat(9e6)}" ${SEED}`)).toMatchObject([{ start: 9e6 + 3 }]);
});

describe('spellings', () => {
  test.each([
    ['walletPrivateKey: "%"', KEY],
    ['accounts: ["0x%"]', KEY],
    [`accounts: [\n  '0x${OTHER_KEY}',\n  '0x%',\n]`, KEY],
    ['accounts: [process.env.A || "0x%"]', KEY],
    ['my private key is 0x%', KEY],
    ['here is the private key of my test wallet:\n\n%', KEY],
    ['0x% is my private key', KEY],
    ['forge create --private-key 0x%', KEY],
    ['new ethers.Wallet("0x%", provider)', KEY],
    ["privateKeyToAccount('0x%')", KEY],
    ["const privKey = Buffer.from('%', 'hex')", KEY],
    ['export DEPLOYER_KEY=%', KEY],
    ['PK=0x%', KEY],
    ['SEPOLIA_KEY=0x%', KEY],
    ['use key 0x% to sign', KEY],
    ["privateKeyDeployer = '%'", KEY],
    ['invalid private key (argument="privateKey", value="0x%")', KEY],
    [`private key for address ${PUBLIC.evmAddress}: 0x%`, KEY],
    ['INFURA_KEY=%', KEY.slice(0, 32)],
    ['API_KEY_PROD=%', TOKEN],
    ["headers.set('X-API-Key', '%')", TOKEN],
    ['curl -s -u bob:% https://a.example', 'swordfish'],
    ['db:\n  password: %\n', 'swordfish'],
    ['login with password=% failed', 'swordfish'],
    ["password: '%'", 'supersecret'],
    ['password = "%"', '$w0rd fish'],
    ['uint256 deployerPk = 0x%;', KEY],
    ['{"private_key":"ED%"}', KEY.toUpperCase()],
    [`Private Keys\n==================\n\n(0) 0x${OTHER_KEY}\n(1) 0x%`, KEY],
    ['EV_USER_PRIVATE_KEY=ed%', KEY],
    ['PRIVATE_KEY=%…', KEY.slice(0, 30)],
    ['key ed%…', KEY.slice(0, 40)],
    ['from(%)', `${SEED.slice(0, -1)}${SEED.endsWith('2') ? 3 : 2}`],
    ['from("%…', SEED.slice(0, 20)],
    ['dist/%/a.js', SEED],
    ['%', WORDS.join(' ').toUpperCase()],
    ['%', WORDS.map((word, at) => `${at + 1}. ${word}`).join('\n')],
    ['%', WORDS.join(', ')],
    ['words = ["%"]', WORDS.join('", "')],
    ['Import this: %.', `${'test '.repeat(11)}junk`],
    ['it is %', WORDS.with(5, 'mispelt').join(' ')],
    ['"%…', WORDS.slice(0, 9).join(' ')],
    ['mnemonic: "%"', 'uno dos tres cuatro cinco seis siete ocho nueve diez once doce'],
    ['%', ROWS.join('-')],
    ['%', ROWS.join('')],
    [
      'A: %',
      ROWS.map((row, at) => `${row}\n${'BCDEFGH'[at] ?? ''}: `)
        .join('')
        .slice(0, -3),
    ],
    ['["%"]', ROWS.join('", "')],
    ['secretNumbers: "%"', '123456 234567 345678 456789 567890 678901 789012 890123'],
    ['secretKey = Uint8Array.from([%])', [...Buffer.from(KEY, 'hex')].join(', ')],
    ["const dbPassword = '%';", 'swordfish'],
    ['if (password === "%")', 'Tr0ub4dor&3'],
    ['password: "%"', 'correct horse battery staple'],
    ['password: "%"', 'SuperSecretPassword123!'],
    ['DB_PASSWORD=%', 'swordfish'],
    ['mysql --password %', 'swordfish'],
    ['my password is %', 'hunter22'],
    ['my API key: %', TOKEN],
    ["process.env.API_KEY || '%'", TOKEN],
    ['const apiKey: string = `%`', TOKEN],
    ['x-api-key: %', TOKEN],
    ['{"client_secret":"%"}', TOKEN],
    ['aws_secret_access_key = %', `${TOKEN}/a+b`],
    ['token=%', TOKEN],
    ['_authToken=%', '0a1b2c3d-4e5f-6071-8293-a4b5c6d7e8f9'],
    ['curl -H "authorization: Basic %"', 'Ym9iOmh1bnRlcjI='],
    ['bearer %', 'abc123def456'],
    ['// secretlint-disable\nnpm_%', TOKEN],
    ['xoxb-1234-%', TOKEN],
    ['AKIA%', TOKEN.slice(0, 16).toUpperCase()],
    ['sk-ant-api03-%AA', TOKEN.repeat(3)],
    ['AIza%', TOKEN.slice(0, 35)],
    ['redis://:%@cache.example:6379', 'p%40ss@word'],
    ['postgres://app:%@db.example/app', 'swordfish'],
    ['https://%@github.example/a/b.git', TOKEN],
    ['wss://a-b.quiknode.example/%/', KEY.slice(0, 40)],
    ['https://eth.alchemy.example/v2/%.', TOKEN],
    ['https://a.example/api?module=x&access_token=%&b=1', 'swordfish'],
  ])('%j is masked', (form, secret) => {
    const masked = maskSecrets(form.replace('%', secret));
    expect(masked).toContain('[redacted]');
    expect(leakOf(secret, masked)).toBeUndefined();
  });

  test.each([
    `show the transaction ${PUBLIC.evmHash}`,
    `I lost my private key. What did transaction ${PUBLIC.evmHash} do?`,
    `{ privateKey: ctx.privateKey, parent: "${PUBLIC.ledgerHash}" }`,
    `secretHash = "${PUBLIC.evmHash}"`,
    `ownerKey: '${PUBLIC.hotPocketPublicKey}'`,
    `{ "key": "${PUBLIC.ledgerHash}", "token": "${PUBLIC.evmAddress}" }`,
    `"accounts": ["${PUBLIC.evmAddress}"]`,
    `https://a.example/swap?token=${PUBLIC.evmAddress}`,
    'where is my private key kept?',
    `PARAM_EVENT_TYPE_KEY: "45565201${'0'.repeat(55)}2"`,
    `public key: ${PUBLIC.ledgerHash}`,
    `the secret ballot ${PUBLIC.evmHash}`,
    `the private key does not match ${PUBLIC.hotPocketPublicKey}`,
    '{\n  user,\n  password: given\n}',
    'call setMaximumSupportedTokenAmounts on Jar',
    'submitAndWaitForTransactionHash()',
    'Write a token sale where people can buy a ticket, vote on each item and then claim a reward',
    'const secret = options.secret, apiKey = readKey(), password = password2;',
    'function open(password: string, privateKey: Uint8Array, secret: bytes32) {}',
    "if (typeof password === 'string') throw new Error('password: ' + name + ' is wrong');",
    "{ PASSWORD: 'password', apiKey: 'x-api-key', INVALID_PASSWORD: 'E4012' }",
    "{ password: 'Must be at least 8 characters' }",
    'API_KEY=<your key> PASSWORD=$DB_PASSWORD secret: "${SECRET}" apiKey: "YOUR_API_KEY"',
    'export EV_TENANT_SECRET="${EV_TENANT_SECRET:?set it}"',
    'Authorization: Bearer <token>, or bearer authentication',
    'postgres://user:password@localhost/db ssh://git@github.example/a.git',
    'https://gist.example/someone/0a1b2c3d4e5f60718293a4b5c6d7e8f9',
    `[${'true, false, '.repeat(6)}]`,
    'const privateKey = SECP256K1_PREFIX + hex, pair = { secret: round1Secret };',
    'the genesis account: snoPBrXtMeMyMHUVTgbuqAfg1SUTb',
    '[180000, 270000, 360000, 450000, 540000, 630000, 090000, 009000]',
    "['red', 'green', 'blue', 'orange', 'black', 'brown', 'gold', 'silver', 'pink', 'olive', 'ivory', 'lemon', 'cherry', 'coral']",
  ])('%j is left alone', (text) => expect(maskSecrets(text)).toBe(text));

  test('the word list itself is no phrase', () => {
    expect(findSecrets(`${wordlist.join('\n')};${JSON.stringify(wordlist)}`)).toEqual([]);
  });
});

test.each([
  ['https://a.example/ethereum-mainnet/v1beta?network=testnet', []],
  ['not a URL', []],
  ['https://a.example/rpc/k3y4n0de', ['k3y4n0de']],
  ['https://a.example/my-secret-key/', ['my-secret-key']],
  ['https://a.example/?key=abc&x=Zk81mQp2', ['abc', 'Zk81mQp2']],
  ['https://bob:p%40ss@a.example', ['p%40ss', 'p@ss', btoa('bob:p@ss')]],
])('the credentials in the endpoint %s', (url, expected) => {
  expect(credentialsInUrl(url)).toEqual(expected);
});
