// The line to the simulator: one JSON message a line, in batches, so that runs share round trips.
const { readSync, writeSync } = require('node:fs');

const LINK_FD = 3;
/** A file that holds the id of the active run, for when this process has to be killed. */
const MARK_FD = 4;
const NEWLINE = 10;
const MAX_HELD_REPORTS = 24;
const { parse, stringify } = JSON;
const real = process;
const chunk = Buffer.allocUnsafe(65_536);
const marker = new Uint32Array(1);
let held = [];

function flush() {
  const bytes = Buffer.from(held.join(''));
  held = [];
  for (let sent = 0; sent < bytes.length;) sent += writeSync(LINK_FD, bytes, sent);
}

function send(report) {
  if (held.push(`${stringify(report)}\n`) >= MAX_HELD_REPORTS) flush();
}

/** Blocks until whole requests have come. */
function receive() {
  flush();
  const parts = [];
  do {
    const size = readSync(LINK_FD, chunk);
    if (size === 0) real.reallyExit(0);
    parts.push(Buffer.from(chunk.subarray(0, size)));
  } while (parts.at(-1).at(-1) !== NEWLINE);
  return Buffer.concat(parts)
    .toString()
    .trimEnd()
    .split('\n')
    .map((line) => parse(line));
}

function mark(id) {
  marker[0] = id;
  writeSync(MARK_FD, marker, 0, marker.byteLength, 0);
}

module.exports = { send, receive, mark };
