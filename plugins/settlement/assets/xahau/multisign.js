const { coreTypes, encode, encodeForMultisigning } = require('ripple-binary-codec');
const { deriveAddress, sign, verify } = require('ripple-keypairs');

const isHex = (value) => typeof value === 'string' && /^([0-9A-F]{2}){1,80}$/.test(value);
const accountId = ({ Account }) => coreTypes.AccountID.from(Account).toBytes();

function signShare(payment, { address, publicKey, privateKey }) {
  const TxnSignature = sign(encodeForMultisigning(payment, address), privateKey);
  return { Account: address, SigningPubKey: publicKey, TxnSignature };
}

function isGenuine({ Account, SigningPubKey, TxnSignature }, payment) {
  try {
    return (
      isHex(SigningPubKey) &&
      isHex(TxnSignature) &&
      deriveAddress(SigningPubKey) === Account &&
      verify(encodeForMultisigning(payment, Account), TxnSignature, SigningPubKey)
    );
  } catch {
    return false;
  }
}

/** The signed blob, from the first genuine shares that reach the list's quorum, or null. */
function assemble(payment, shares, { SignerEntries, SignerQuorum }) {
  const unusedWeights = new Map(
    SignerEntries.map(({ SignerEntry }) => [SignerEntry.Account, SignerEntry.SignerWeight]),
  );
  const signers = [];
  let weight = 0;
  for (const share of shares) {
    if (!unusedWeights.has(share?.Account) || !isGenuine(share, payment)) continue;
    const { Account, SigningPubKey, TxnSignature } = share;
    signers.push({ Account, SigningPubKey, TxnSignature });
    weight += unusedWeights.get(Account);
    unusedWeights.delete(Account);
    if (weight < SignerQuorum) continue;
    // The ledger wants the order of account IDs, which is not that of addresses.
    signers.sort((a, b) => Buffer.compare(accountId(a), accountId(b)));
    return encode({ ...payment, Signers: signers.map((Signer) => ({ Signer })) });
  }
  return null;
}

module.exports = { assemble, signShare };
