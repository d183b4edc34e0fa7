// Stands in for evdevkit 0.7.21 and its hosts: the same grammar, output, recovery cache and
// arithmetic, and exit code 0 whatever happens. Calls and payments are appended to $CALLS.
//   FAIL="acquire rHost NO_OFFER"  that operation fails at that host ("*" for any), in that way
//   KILL="2 paid"                  the steps are killed at that phase of this run's 2nd operation
const { createHash, randomBytes } = require('node:crypto');
const fs = require('node:fs');
const { parseArgs } = require('node:util');

const { env } = process;
const PRICE = Number(env.PRICE ?? 1);
const readJson = (file) => file && JSON.parse(fs.readFileSync(file, 'utf8'));
const say = (...args) => console.log('\x1b[32m%s\x1b[0m', ...args);
const note = (event) => fs.appendFileSync(env.CALLS, `${JSON.stringify(event)}\n`);
const events = () => fs.readFileSync(env.CALLS, 'utf8').trim().split('\n').map(JSON.parse);

function reach(phase) {
  const begun = events().filter(({ begun }) => begun === env.STEPS_PID).length;
  if (env.KILL !== `${begun} ${phase}`) return;
  // On a network, seconds pass here, in which the output so far is read.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
  process.kill(-env.STEPS_PID, 'SIGKILL');
}

function begin(operation, host) {
  note({ begun: env.STEPS_PID });
  reach('begun');
  const [failing, at, how] = (env.FAIL ?? '').split(' ');
  return failing === operation && [host, '*'].includes(at) ? how : undefined;
}

function transact(operation, payment) {
  const failure = begin(operation, payment.host);
  const error = `${operation.toUpperCase()}_ERR`;
  if (failure === 'offline') throw new Error('getaddrinfo EAI_AGAIN raw.githubusercontent.com');
  if (/^(NO|HOST)_/.test(failure)) throw { error, reason: failure };
  if (/^tec/.test(failure))
    throw { error, reason: 'TRANSACTION_FAILURE', content: { code: failure } };
  if (/^[a-z_]+$/.test(failure ?? '')) {
    console.log(`Waiting for ${operation} response... (txHash: 00)`);
    throw {
      error,
      transaction: { TransactionType: 'Payment', Amount: { currency: 'EVR' } },
      reason: failure,
    };
  }
  note({ payment });
  reach('paid');
  if (failure === 'TRANSACTION_FAILURE') throw { error, reason: failure, content: 'Disconnected' };
  console.log(`Waiting for ${operation} response... (txHash: 00)`);
  if (failure) throw { error, reason: failure };
}

function extend(host, name, moments) {
  const amount = moments * PRICE;
  if (Number(amount.toPrecision(16)) !== amount) {
    const content = new Error('Decimal precision out of range');
    throw { error: 'EXTEND_ERR', reason: 'TRANSACTION_FAILURE', content };
  }
  transact('extend', { host, name, moments: Math.floor(amount / PRICE) });
}

function acquire(host, moments = 1, contractId = 'id') {
  const name = randomBytes(32).toString('hex').toUpperCase();
  transact('acquire', { host, name, moments: 1, isNew: true });
  if (moments > 1) extend(host, name, moments - 1);
  return {
    name,
    pubkey: `ed${Buffer.from(host).toString('hex')}`,
    contract_id: contractId,
    peer_port: '22861',
    user_port: '26201',
    domain: env.DOMAIN ?? `${host}.example.com`,
  };
}

function upload(host) {
  if (begin('deploy', host)) throw `wss://${host} connection failed.`;
  const last = events().findLast((event) => event.uploaded || event.payment?.isNew);
  if (last?.uploaded === host) throw 'Bootstrap contact is not available: Input timeout.';
  note({ uploaded: host });
  reach('paid');
  say('Contract bundle uploaded!');
}

function clusterCreate([size, , , file], options) {
  const folder = `${env.TMPDIR}/evdevkit-cluster`;
  const cache = `${folder}/partial-cluster-${createHash('md5').update(process.argv.join()).digest('hex')}.json`;
  const nodes = options.recover && fs.existsSync(cache) ? readJson(cache) : [];
  const hosts = fs.readFileSync(file, 'utf8').split(/\r?\n/).slice(0, size);
  const userKeys = { privateKey: env.EV_USER_PRIVATE_KEY, publicKey: `ed${'0'.repeat(64)}` };
  const save = () => {
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(cache, JSON.stringify(nodes, null, 4));
  };
  for (const host of hosts.slice(nodes.length)) {
    const nth = ['1st', '2nd', '3rd'][nodes.length] ?? `${nodes.length + 1}th`;
    say(`Creating ${nth} node on host ${host}...`);
    try {
      nodes.push({ host, userKeys, ...acquire(host, 1, options.c) });
    } catch (error) {
      console.log(`${nth} node creation failed!`, error.reason);
      save();
      throw 'All hosts are invalid or occupied.';
    }
    say(`${nth} node created! Name: ${nodes.at(-1).name}`);
    note({ told: nodes.at(-1).name });
    // The first node is one chunk and the rest another. Only a whole chunk is cached.
    if ([1, hosts.length].includes(nodes.length)) save();
  }
  for (const node of nodes.slice(0, options['signer-count'] ?? 0)) {
    node.signer_detail = { account: 'rSigner', secret: 'signer-seed', weight: 1 };
  }
  save();
  // Recovered nodes too.
  if (options.m > 1) for (const { host, name } of nodes) extend(host, name, options.m - 1);
  upload(nodes[0].domain);
  fs.rmSync(cache);
  say(`Created the ${size} node cluster!`, nodes);
}

// By name: the number of arguments, the options, what it calls its work, and the work.
const COMMANDS = {
  hostinfo: [
    0,
    ['h'],
    'getting the host info',
    () =>
      console.log([
        { domain: 'h'.repeat(80), availableInstanceSlots: Number(env.SLOTS ?? 1), active: true },
      ]),
  ],
  acquire: [
    1,
    ['m', 'c'],
    'acquiring the instance',
    ([host], { m, c }) => {
      const instance = acquire(host, m, c);
      say('Instance created!', instance);
      note({ told: instance.name });
      reach('answered');
    },
  ],
  bundle: [3, ['a'], 'bundling', () => say('Archive finished. (location: bundle/bundle.zip)')],
  deploy: [3, [], 'uploading the bundle', ([, domain]) => upload(domain)],
  'extend-instance': [
    2,
    ['m'],
    'extending the instance',
    ([host, name], { m }) => {
      extend(host, name, m);
      say('Extension txn Ref: 00\nExpiry moment: 9');
      reach('answered');
    },
  ],
  'cluster-create': [
    4,
    ['a', 'm', 'c', 'signer-count', 'recover'],
    'creating the cluster',
    clusterCreate,
  ],
};

const [command, ...rest] = process.argv.slice(2);
const [count, names, work, run] = COMMANDS[command];
const { positionals: args, values: options } = parseArgs({
  args: rest,
  allowPositionals: true,
  options: Object.fromEntries(
    names.map((name) => [name, { type: name === 'recover' ? 'boolean' : 'string' }]),
  ),
});
if (args.length !== count) throw new Error(`${command} takes ${count} arguments.`);
note({
  command,
  args,
  options,
  network: env.EV_NETWORK ?? 'mainnet',
  init: readJson(env.EV_HP_INIT_CFG_PATH),
  override: readJson(env.EV_HP_OVERRIDE_CFG_PATH),
});
say(`command: ${command}`);
try {
  run(args, options);
} catch (error) {
  say(`Error occurred while ${work}:`, error);
}
