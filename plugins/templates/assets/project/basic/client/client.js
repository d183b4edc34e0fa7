// A command-line client for {{name}}. Run it with --help.
// A web page imports src/runtime/client.mjs instead: README.md shows how.
const fs = require('node:fs');
const path = require('node:path');
const { parseArgs } = require('node:util');
const HotPocket = require('../src/runtime/node-client');

const USAGE = `Usage:
  node client/client.js key                        print your public key
  node client/client.js send <cmd> [field=value]   send an input, and print the reply
  node client/client.js read <cmd> [field=value]   ask one node, without a consensus round
A JSON object may stand in place of <cmd> and its fields. An input is numbered, and sent again
until it is answered: it runs at most once.

To change the code of a running cluster, node client/client.js upgrade and then:
  status                    the running code, the upgrade keys, and what is proposed or waiting
  hash                      build the source, and print its bundle's hash
  verify                    build the source, and compare it with what runs or is proposed
  fetch <hash> <folder>     save a bundle's files
  export <file>             save the state, for evernode-mcp simulate --state
  propose                   build the source, and upload it
  approve|revoke|cancel <hash> [number]

Options:
  --url <wss://host:port>   the node's user port (default wss://localhost:8081). Give several to
                            have spares, or for upgrade status, verify and export to compare them
  --key <file>              your private key, made on first use (default client/user.key)
  --timeout <seconds>       how long to wait for the reply (default 60)
  --bundle <folder>         take what is built there, and do not build

Exit codes: 0 done, 1 the contract refused, 2 no reply.`;

const OPTIONS = {
  url: { type: 'string', multiple: true, default: ['wss://localhost:8081'] },
  key: { type: 'string', default: path.join(__dirname, 'user.key') },
  timeout: { type: 'string', default: '60' },
  bundle: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
};

function loadKeys(file) {
  if (!fs.existsSync(file)) {
    const { privateKey } = HotPocket.generateKeys();
    fs.writeFileSync(file, `${privateKey}\n`, { mode: 0o600, flag: 'wx' });
  }
  const privateKey = fs.readFileSync(file, 'utf8').trim();
  if (!/^ed[0-9a-f]{128}$/i.test(privateKey)) {
    throw new Error(`${file} must hold a private key: "ed" and 128 hex digits.`);
  }
  return HotPocket.generateKeys(privateKey);
}

// Values stay text, which the contract reads exactly; only lists and objects are parsed.
function readValue(text) {
  try {
    return /^[[{]/.test(text) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

function buildMessage([cmd, ...pairs]) {
  const message = cmd.trim().startsWith('{') ? readValue(cmd.trim()) : { cmd };
  if (typeof message === 'string') throw new Error(`${cmd} is not valid JSON. Check its quotes.`);
  for (const pair of pairs) {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (name === undefined) throw new Error(`Write "${pair}" as field=value.`);
    message[name] = readValue(value);
  }
  return message;
}

async function main() {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  const [action, ...words] = positionals;
  if (action === 'key') {
    console.log(loadKeys(values.key).publicKey);
    return 0;
  }
  const timeoutMs = Number(values.timeout) * 1000;
  const isKnown = ['send', 'read', 'upgrade'].includes(action);
  if (values.help || !isKnown || words.length === 0 || !(timeoutMs > 0)) {
    console.log(USAGE);
    return values.help ? 0 : 2;
  }

  const { connect } = await import('../src/runtime/client.mjs');
  const open = (urls) => connect(HotPocket, { urls, keys: loadKeys(values.key), timeoutMs });
  let reply;
  if (action === 'upgrade') {
    const openEach = () => Promise.all([...new Set(values.url)].map((url) => open([url])));
    reply = await require('./upgrade').upgrade(words, values, openEach);
  } else {
    const message = buildMessage(words);
    reply = await (await open(values.url))[action](message);
  }
  console.log(JSON.stringify(reply, null, 2));
  return reply.ok ? 0 : 1;
}

// The connection is still open, and would keep the process alive.
const exit = (code) => process.stdout.write('', () => process.exit(code));

main().then(exit, (error) => {
  console.error(error.message ?? error);
  exit(2);
});
