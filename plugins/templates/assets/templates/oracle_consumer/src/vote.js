// One vote over NPL, the channel between the nodes of a round.
const { isValue } = require('./observe');

const RESEND_MS = 250;

function parseBallot(bytes) {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    return null;
  }
}

/**
 * Gives each node's values, by its key, once all nodes have heard all, or at the timeout. A node
 * keeps sending until then, because NPL drops what arrives before the receiver has started.
 */
async function collectBallots(ctx, ownValues, timeoutMs) {
  const nodeCount = ctx.unl.count();
  const ballots = new Map();
  const satisfied = new Set();
  let values = null;
  let sent = 0;
  let sending = Promise.resolve();
  let finish;
  const finished = new Promise((resolve) => (finish = resolve));

  function send() {
    if (!values) return;
    const hasAll = ballots.size === nodeCount;
    // Numbered, because HotPocket drops a message that it has seen before.
    const message = JSON.stringify({ oracleOf: ctx.lclSeqNo, values, hasAll, number: sent++ });
    sending = sending.then(() => ctx.unl.send(message)).catch((error) => console.error(error));
  }

  ctx.unl.onMessage((node, bytes) => {
    const ballot = parseBallot(bytes);
    if (!node || ballot?.oracleOf !== ctx.lclSeqNo || !Array.isArray(ballot.values)) return;
    if (!ballots.has(node.publicKey)) {
      ballots.set(node.publicKey, ballot.values);
      if (ballots.size === nodeCount) send();
    }
    if (ballot.hasAll) satisfied.add(node.publicKey);
    if (satisfied.size === nodeCount) finish();
  });

  const deadline = setTimeout(finish, timeoutMs);
  const resends = setInterval(send, RESEND_MS);
  values = await ownValues;
  send();
  await finished;
  clearTimeout(deadline);
  clearInterval(resends);
  await sending;
  return ballots;
}

/** Agrees on a value for each of `keys` that more than half of the whole UNL saw alike. */
async function agree(ctx, { keys, ownValues, timeoutMs }) {
  const ballots = await collectBallots(ctx, ownValues, timeoutMs);
  // A node that was not heard counts against: a majority of those heard differs from node to node.
  const nodes = ctx.unl.list().map((node) => node.publicKey);
  const needed = Math.floor(nodes.length / 2) + 1;
  const agreed = new Map();
  for (const [index, key] of keys.entries()) {
    const votes = nodes.map((node) => ballots.get(node)?.[index]).filter(isValue);
    const winner = votes.find((vote) => votes.filter((other) => other === vote).length >= needed);
    if (winner !== undefined) agreed.set(key, winner);
  }
  return agreed;
}

module.exports = { agree };
