const DEFAULT_THRESHOLD = 80;

/**
 * How many of the UNL it takes: `witnesses` to attest a fact of the Xahau ledger, and `voters` for
 * HotPocket to close a ledger. Each is a majority at least, so two rival groups cannot both reach it.
 */
async function quorumsOf(ctx, settings) {
  const nodes = ctx.unl.count();
  const { consensus } = await ctx.getConfig();
  const majority = Math.floor(nodes / 2) + 1;
  const witnesses = settings.quorum ?? Math.ceil((2 * nodes) / 3);
  if (witnesses > nodes) {
    throw new Error(`xahau/config.json: "quorum" is ${witnesses}, but there are ${nodes} nodes.`);
  }
  const voters = Math.ceil(((consensus?.threshold ?? DEFAULT_THRESHOLD) * nodes) / 100);
  return { nodes, witnesses: Math.max(majority, witnesses), voters: Math.max(majority, voters) };
}

module.exports = { quorumsOf };
