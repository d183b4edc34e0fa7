// The line to the simulator: one JSON message a line, written and read synchronously, so that a
// message survives a kill and waiting for a reply lets nothing else run.
const { readSync, writeSync } = require('node:fs');

const LINK_FD = 3;
const NEWLINE = 10;
const { parse, stringify } = JSON;
const chunk = Buffer.allocUnsafe(65_536);

function tell(message) {
  const bytes = Buffer.from(`${stringify(message)}\n`);
  for (let sent = 0; sent < bytes.length;) sent += writeSync(LINK_FD, bytes, sent);
}

function receive() {
  const parts = [];
  do {
    const size = readSync(LINK_FD, chunk);
    if (size === 0) process.reallyExit(1);
    parts.push(Buffer.from(chunk.subarray(0, size)));
  } while (parts.at(-1).at(-1) !== NEWLINE);
  return parse(Buffer.concat(parts).toString());
}

function ask(message) {
  tell(message);
  return receive();
}

module.exports = { plan: receive(), tell, ask };
