// Functions that a fix copies into a contract. Each stands between blank lines, and takes along
// those that it calls.

/** Bytes that all nodes draw alike. Anyone can work them out from the ledger: not for secrets. */
function ledgerBytes(ctx, size) {
  ctx.ledgerDraws = (ctx.ledgerDraws ?? 0) + 1;
  const seed = ctx.readonly ? Math.random() : ctx.lclHash;
  const hash = require('crypto').createHash('shake256', { outputLength: size });
  return hash.update(`${ctx.contractId} ${seed} ${ctx.ledgerDraws}`).digest();
}

/** Like Math.random, but the same on every node, and predictable. */
function ledgerRandom(ctx) {
  return ledgerBytes(ctx, 6).readUIntBE(0, 6) / 2 ** 48;
}

/** A whole number from min up to, but not including, max. The same on every node. */
function ledgerInt(ctx, min, max) {
  return min + Math.floor(ledgerRandom(ctx) * (max - min));
}

/** A shuffled copy of a list. The same on every node. */
function ledgerShuffle(ctx, list) {
  const copy = [...list];
  for (let last = copy.length - 1; last > 0; last--) {
    const picked = ledgerInt(ctx, 0, last + 1);
    [copy[last], copy[picked]] = [copy[picked], copy[last]];
  }
  return copy;
}

/** A version 4 UUID that is the same on every node. It is unique, but can be guessed. */
function ledgerUuid(ctx) {
  const bytes = ledgerBytes(ctx, 16);
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  return bytes.toString('hex').replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

/** A short id that is the same on every node. It is unique, but can be guessed. */
function ledgerId(ctx, size = 21) {
  return ledgerBytes(ctx, size).toString('base64url').slice(0, size);
}

/** A text of letters from an alphabet. The same on every node. */
function ledgerText(ctx, alphabet, size) {
  return Array.from({ length: size }, () => alphabet[ledgerInt(ctx, 0, alphabet.length)]).join('');
}

/** Waits for one NPL message from each node, and hands them on in the order of the UNL. */
function inUnlOrder(ctx, handle) {
  const messages = new Map();
  return function collect(node, message) {
    if (messages.has(node.publicKey)) return;
    messages.set(node.publicKey, message);
    if (messages.size < ctx.unl.count()) return;
    for (const peer of ctx.unl.list()) handle(peer, messages.get(peer.publicKey));
  };
}

module.exports = { ledgerShuffle, ledgerUuid, ledgerId, ledgerText, inUnlOrder };
