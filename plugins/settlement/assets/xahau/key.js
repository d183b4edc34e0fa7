const { createHmac } = require('node:crypto');
const fs = require('node:fs');
const { parseJson } = require('./json');

/** The seed that `evdevkit cluster-create --signer-count` or `hpdevkit deploy -m` left, if any. */
function readSeedFile(account) {
  const path = `../${account}.key`;
  if (!fs.existsSync(path)) return undefined;
  const secret = parseJson(fs.readFileSync(path))?.secret;
  if (typeof secret !== 'string') throw new Error(`${path} must be JSON with a "secret".`);
  return secret;
}

/**
 * This node's signing key, which is in no replicated file. Unless a key file is there, it is
 * derived from the node's own HotPocket key. That key is never used as it is, because HotPocket
 * signs challenges from strangers with it.
 */
function nodeKey(ctx, { account, networkId }) {
  const { deriveAddress, deriveKeypair, generateSeed } = require('ripple-keypairs');
  const entropy = createHmac('sha256', ctx.privateKey)
    .update(`xahau-signer/1/${networkId}/${account}`)
    .digest()
    .subarray(0, 16);
  const seed = readSeedFile(account) ?? generateSeed({ entropy, algorithm: 'ed25519' });
  try {
    const { publicKey, privateKey } = deriveKeypair(seed);
    return { address: deriveAddress(publicKey), publicKey, privateKey };
  } catch {
    throw new Error(`The secret in ../${account}.key is not a seed.`);
  }
}

module.exports = { nodeKey };
