// Saves the books of a running cluster. A new deployment takes them over as dist/import.json.
const fs = require('node:fs');
const { parseArgs } = require('node:util');
const { exportBooks } = require('../src/runtime/money/export');
const HotPocket = require('../src/runtime/node-client');

const USAGE = `Usage: node client/export-books.js <file> [--url wss://host:port]...
Give every node's URL: all must show the same books. Anyone may do this.`;

const OPTIONS = {
  url: { type: 'string', multiple: true, default: ['wss://localhost:8081'] },
  help: { type: 'boolean', short: 'h' },
};

async function main() {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  if (values.help || positionals.length !== 1) {
    console.log(USAGE);
    return values.help ? 0 : 2;
  }
  const [file] = positionals;
  if (fs.existsSync(file)) throw new Error(`${file} exists already. Name another file.`);
  const { connect } = await import('../src/runtime/client.mjs');
  const open = (url) => connect(HotPocket, { urls: [url], keys: HotPocket.generateKeys() });
  const clients = await Promise.all([...new Set(values.url)].map(open));
  const books = await exportBooks(clients.map((client) => (request) => client.read(request)));
  fs.writeFileSync(file, JSON.stringify(books), { flag: 'wx' });
  console.log(`Saved the books of ledger ${books.ledger} to ${file}.`);
  return 0;
}

// The connections are still open, and would keep the process alive.
const exit = (code) => process.stdout.write('', () => process.exit(code));

main().then(exit, (error) => {
  console.error(error.message ?? error);
  exit(2);
});
