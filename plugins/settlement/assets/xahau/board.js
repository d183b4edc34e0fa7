// NPL as a notice board. Each node has one post, which only grows, and sends the whole of it again
// and again: NPL drops what arrives before a node has started, so any one message must be enough.
// A node reads its own post from NPL too, so nothing private to it reaches the board another way.
const { parseJson } = require('./json');

const RESENDS_PER_STEP = 5;

function openBoard(ctx, stepTimeoutMs) {
  const keys = ctx.unl
    .list()
    .map((node) => node.publicKey)
    .sort();
  const posts = new Map();
  const waiters = new Set();
  let own = { settlementOf: ctx.lclSeqNo };
  let sent = 0;
  let sending = Promise.resolve();

  function send() {
    // Numbered, because HotPocket drops a message that it has seen before.
    const message = JSON.stringify({ ...own, number: sent++ });
    sending = sending
      .then(() => ctx.unl.send(message))
      .catch((error) => console.log(`settlement: could not send over NPL: ${error}`));
  }

  ctx.unl.onMessage((node, bytes) => {
    const post = parseJson(bytes);
    if (!node || post?.settlementOf !== ctx.lclSeqNo) return;
    posts.set(node.publicKey, post);
    for (const check of waiters) check();
  });
  const resends = setInterval(send, stepTimeoutMs / RESENDS_PER_STEP);

  /** The latest post of each UNL node heard so far, in UNL order. */
  const read = () => keys.filter((key) => posts.has(key)).map((key) => posts.get(key));

  return {
    read,

    post(fields) {
      own = { ...own, ...fields };
      send();
    },

    /** Resolves when `isMet(posts)` holds, or at the timeout. */
    waitFor(isMet, timeoutMs) {
      return new Promise((resolve) => {
        const timer = setTimeout(finish, timeoutMs);
        function finish() {
          clearTimeout(timer);
          waiters.delete(check);
          resolve();
        }
        function check() {
          if (isMet(read())) finish();
        }
        waiters.add(check);
        check();
      });
    },

    async close() {
      clearInterval(resends);
      await sending;
    },
  };
}

module.exports = { openBoard };
