// HotPocket forks unless `voters` nodes end a round with the same state, so knowing a plan is not
// enough to apply it: a node must also know that enough others will.
//
// A node posts its plan's digest at step 0, and moves up a step when it hears `voters` nodes at its
// own step or above. From step to step the group can only shrink, and once it stops shrinking it
// stays whole. It can lose `nodes - voters` members before it is too small and all stop. So at the
// last step there are either no nodes or at least `voters`, whichever nodes and links are down.
// Only a link or node that fails between two steps can break this, and no protocol is proof
// against that: some message is always the last.
const { createHash } = require('node:crypto');

// One step to lose the member too many, one for the rest to stop, and one for a late starter.
const EXTRA_STEPS = 3;
// Giving up after step 0 risks a split, so those waits are longer.
const PATIENCE = 3;

const digestOf = (plan) => createHash('sha256').update(JSON.stringify(plan)).digest('hex');

async function climb(board, digest, { nodes, voters }, stepTimeoutMs) {
  const lastStep = nodes - voters + EXTRA_STEPS;
  for (let step = 0; step < lastStep; step++) {
    const isThere = (post) =>
      post.digest === digest && Number.isInteger(post.step) && post.step >= step;
    const isOut = (post) => post.isDone === true && !isThere(post);
    const isReached = (posts) => posts.filter(isThere).length >= voters;
    const isHopeless = (posts) => nodes - posts.filter(isOut).length < voters;

    board.post({ digest, step });
    const timeoutMs = stepTimeoutMs * (step === 0 ? 2 : PATIENCE);
    await board.waitFor((posts) => isReached(posts) || isHopeless(posts), timeoutMs);
    if (!isReached(board.read())) return false;
  }
  return true;
}

/** Whether to apply `plan`. With a null plan, it only tells the others not to wait. */
async function confirm(board, plan, quorums, stepTimeoutMs) {
  const isConfirmed = plan !== null && (await climb(board, digestOf(plan), quorums, stepTimeoutMs));
  board.post({ isDone: true });
  if (isConfirmed) {
    // Stays to repeat its last step for any node that has missed it.
    const areAllDone = (posts) => posts.every((post) => post.isDone === true);
    await board.waitFor(areAllDone, stepTimeoutMs * PATIENCE);
  }
  return isConfirmed;
}

module.exports = { confirm };
