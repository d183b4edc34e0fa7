// A command-line client for {{name}}. Run it with --help.
const crypto = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');
const { parseArgs } = require('node:util');
const HotPocket = require('hotpocket-js-client');
const { MAX_INPUT_BYTES } = require('../src/runtime/limits');

const USAGE = `Usage:
  node client/client.js key                        print your public key
  node client/client.js send <cmd> [field=value]   send an input, and print the reply
  node client/client.js read <cmd> [field=value]   ask one node, without a consensus round
A JSON object may stand in place of <cmd> and its fields.

Options:
  --url <wss://host:port>   the node's user port (default wss://localhost:8081)
  --key <file>              your private key, made on first use (default client/user.key)
  --timeout <seconds>       how long to wait for the reply (default 60)

Exit codes: 0 done, 1 the contract refused, 2 no reply.`;

const OPTIONS = {
  url: { type: 'string', default: 'wss://localhost:8081' },
  key: { type: 'string', default: path.join(__dirname, 'user.key') },
  timeout: { type: 'string', default: '60' },
  help: { type: 'boolean', short: 'h' },
};

const hex = (bytes) => Buffer.from(bytes).toString('hex');

async function loadKeys(file) {
  if (!fs.existsSync(file)) {
    const { privateKey } = await HotPocket.generateKeys();
    fs.writeFileSync(file, `${hex(privateKey)}\n`, { mode: 0o600, flag: 'wx' });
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
  message.requestId = crypto.randomUUID();
  // The contract would refuse it unread, in a reply with no requestId to find it by.
  if (Buffer.byteLength(JSON.stringify(message)) > MAX_INPUT_BYTES) {
    throw new Error(`An input may have up to ${MAX_INPUT_BYTES} bytes.`);
  }
  return message;
}

// Outputs carry no link to their input, so the reply is found by its requestId.
async function send(client, message) {
  const reply = new Promise((resolve) => {
    client.on(HotPocket.events.contractOutput, ({ outputs }) => {
      const mine = outputs.find((output) => output?.requestId === message.requestId);
      if (mine) resolve(mine);
    });
  });
  const submission = await client.submitContractInput(JSON.stringify(message));
  const { status, reason } = (await submission?.submissionStatus) ?? { reason: 'not connected' };
  if (status !== 'accepted') throw new Error(`The node did not take the input: ${reason}.`);
  return reply;
}

function read(client, message, timeoutMs) {
  return client.submitContractReadRequest(JSON.stringify(message), message.requestId, timeoutMs);
}

async function main() {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  const [action, ...words] = positionals;
  if (action === 'key') {
    console.log(hex((await loadKeys(values.key)).publicKey));
    return 0;
  }
  const timeoutMs = Number(values.timeout) * 1000;
  if (values.help || !['send', 'read'].includes(action) || words.length === 0 || !(timeoutMs > 0)) {
    console.log(USAGE);
    return values.help ? 0 : 2;
  }

  const message = buildMessage(words);
  HotPocket.setLogLevel(1);
  const client = await HotPocket.createClient([values.url], await loadKeys(values.key));
  if (!(await client.connect())) throw new Error(`Could not connect to ${values.url}.`);
  const reply = await Promise.race([
    action === 'send' ? send(client, message) : read(client, message, timeoutMs),
    new Promise((resolve) => setTimeout(resolve, timeoutMs)),
  ]);
  await client.close();
  if (!reply) throw new Error('No reply came. An input may still apply: check before you resend.');
  console.log(JSON.stringify(reply, null, 2));
  return reply.ok ? 0 : 1;
}

// The library's timers would keep the process alive.
const exit = (code) => process.stdout.write('', () => process.exit(code));

main().then(exit, (error) => {
  console.error(error.message ?? error);
  exit(2);
});
