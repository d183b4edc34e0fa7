// The checks that xahaud makes before a transaction can enter a ledger. The signed bytes are put
// together here, not by the function that the contract uses, so that the two check each other.
import { decodeAccountID } from 'ripple-address-codec';
import { encode } from 'ripple-binary-codec';
import { deriveAddress, verify } from 'ripple-keypairs';

const MULTISIGN_PREFIX = '534D5400';
const idOf = (address) => Buffer.from(decodeAccountID(address)).toString('hex').toUpperCase();

/** What is wrong with the signatures whatever the ledger holds, or undefined. */
export function localFault({ Signers, ...signed }) {
  if (!Signers?.length) return 'Empty SigningPubKey.';
  if (signed.SigningPubKey !== '') return 'Cannot both single- and multi-sign.';
  let previous = '';
  for (const { Signer } of Signers) {
    const id = idOf(Signer.Account);
    if (Signer.Account === signed.Account) return 'Invalid multisigner.';
    if (id === previous) return 'Duplicate Signers not allowed.';
    if (id < previous) return 'Unsorted Signers array.';
    previous = id;
    const message = MULTISIGN_PREFIX + encode(signed) + id;
    if (!verify(message, Signer.TxnSignature, Signer.SigningPubKey)) {
      return `Invalid signature on account ${Signer.Account}.`;
    }
  }
  return undefined;
}

function authorityFault({ Signers }, signerList) {
  if (!signerList) return 'tefNOT_MULTI_SIGNING';
  let weight = 0;
  for (const { Signer } of Signers) {
    const listed = signerList.SignerEntries.find((e) => e.SignerEntry.Account === Signer.Account);
    if (!listed || deriveAddress(Signer.SigningPubKey) !== Signer.Account)
      return 'tefBAD_SIGNATURE';
    weight += listed.SignerEntry.SignerWeight;
  }
  return weight < signerList.SignerQuorum ? 'tefBAD_QUORUM' : undefined;
}

/** The code with which a Payment is kept out of ledger `index`, or undefined. */
export function refusal(tx, { account, networkId, index, leastFee }) {
  if (tx.NetworkID === undefined) return 'telREQUIRES_NETWORK_ID';
  if (tx.NetworkID !== networkId) return 'telWRONG_NETWORK';
  if (BigInt(tx.Amount) <= 0n) return 'temBAD_AMOUNT';
  if (/^0+$/.test(idOf(tx.Destination))) return 'temDST_NEEDED';
  if (tx.Destination === tx.Account) return 'temREDUNDANT';
  if (!account) return 'terNO_ACCOUNT';
  if (tx.Sequence < account.sequence) return 'tefPAST_SEQ';
  if (tx.Sequence > account.sequence) return 'terPRE_SEQ';
  if (tx.LastLedgerSequence < index) return 'tefMAX_LEDGER';
  if (Number(tx.Fee) < leastFee) return 'telINSUF_FEE_P';
  return authorityFault(tx, account.signerList);
}

/** What agent_guardrail says to an outgoing payment that it rejects, or undefined. */
export function guardrailRejection(tx, parameters) {
  const [limit, allowed] = [parameters['4C494D'], parameters['445354']];
  if (limit?.length !== 16) return 'missing hook param';
  if (BigInt(tx.Amount) > BigInt(`0x${limit}`)) return 'over per-tx spend limit';
  const isLocked = allowed?.length === 40;
  return isLocked && idOf(tx.Destination) !== allowed ? 'destination not in policy' : undefined;
}
