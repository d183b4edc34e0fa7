// The checks that xahaud makes before a transaction can enter a ledger. The signed bytes are put
// together here, not by the function that contracts use, so that the two check each other.
import { decodeAccountID } from 'ripple-address-codec';
import { encode } from 'ripple-binary-codec';
import { deriveAddress, verify } from 'ripple-keypairs';
import { DST, LIM } from '../guardrail.js';
import type { Account, Ledger, Transaction } from './types.js';

export const BASE_FEE = 10;
const SIGN_PREFIX = '53545800';
const MULTISIGN_PREFIX = '534D5400';
const MAX_SIGNERS = 32;
export const NO_TRANSACTION = '0'.repeat(64);

export const idOf = (address: string): string =>
  Buffer.from(decodeAccountID(address)).toString('hex').toUpperCase();

export const isDrops = (amount: unknown): amount is string =>
  typeof amount === 'string' && /^\d+$/.test(amount);

function isValid(message: string, signature = '', publicKey = ''): boolean {
  try {
    return verify(message, signature, publicKey);
  } catch {
    return false;
  }
}

/** What is wrong with the signatures whatever the ledger holds. */
export function localFault({ Signers, TxnSignature, ...signed }: Transaction): string | undefined {
  const { SigningPubKey } = signed;
  if (!Signers?.length) {
    if (!SigningPubKey) return 'Empty SigningPubKey.';
    const isSigned = isValid(SIGN_PREFIX + encode(signed), TxnSignature, SigningPubKey);
    return isSigned ? undefined : 'Invalid signature.';
  }
  if (SigningPubKey !== '' || TxnSignature) return 'Cannot both single- and multi-sign.';
  if (Signers.length > MAX_SIGNERS) return 'Invalid Signers array size.';
  const message = MULTISIGN_PREFIX + encode(signed);
  let previous = '';
  for (const { Signer } of Signers) {
    const id = idOf(Signer.Account);
    if (Signer.Account === signed.Account) return 'Invalid multisigner.';
    if (id === previous) return 'Duplicate Signers not allowed.';
    if (id < previous) return 'Unsorted Signers array.';
    previous = id;
    if (!isValid(message + id, Signer.TxnSignature, Signer.SigningPubKey))
      return `Invalid signature on account ${Signer.Account}.`;
  }
  return undefined;
}

function authorityFault(tx: Transaction, account: Account): string | undefined {
  const { signerList, regularKey, isMasterDisabled } = account;
  if (!tx.Signers) {
    const signer = deriveAddress(tx.SigningPubKey ?? '');
    if (signer === regularKey) return undefined;
    if (signer !== tx.Account) return 'tefBAD_AUTH';
    return isMasterDisabled ? 'tefMASTER_DISABLED' : undefined;
  }
  if (!signerList) return 'tefNOT_MULTI_SIGNING';
  let weight = 0;
  for (const { Signer } of tx.Signers) {
    const listed = signerList.SignerEntries.find((e) => e.SignerEntry.Account === Signer.Account);
    if (!listed || deriveAddress(Signer.SigningPubKey) !== Signer.Account)
      return 'tefBAD_SIGNATURE';
    weight += listed.SignerEntry.SignerWeight;
  }
  return weight < signerList.SignerQuorum ? 'tefBAD_QUORUM' : undefined;
}

/** What makes a transaction malformed, in any ledger. */
export function malformation(tx: Transaction): string | undefined {
  if (tx.TransactionType === 'SignerListSet') {
    const entries = (tx.SignerEntries ?? []).map(({ SignerEntry }) => SignerEntry);
    const signers = new Set([tx.Account, ...entries.map(({ Account }) => Account)]);
    if (signers.size <= entries.length) return 'temBAD_SIGNER';
    const weight = entries.reduce((sum, { SignerWeight }) => sum + SignerWeight, 0);
    return (tx.SignerQuorum ?? 0) > weight ? 'temBAD_QUORUM' : undefined;
  }
  if (tx.TransactionType !== 'Payment') return undefined;
  if (tx.Amount === undefined || (typeof tx.Amount === 'string' && !/^[1-9]/.test(tx.Amount)))
    return 'temBAD_AMOUNT';
  if (!tx.Destination || /^0+$/.test(idOf(tx.Destination))) return 'temDST_NEEDED';
  return tx.Destination === tx.Account ? 'temREDUNDANT' : undefined;
}

/** The base fee with each signature, a drop for each byte of memo, and both parties' Hooks. */
export function feeFor({ accounts }: Ledger, tx: Transaction): number {
  const hookFeeOf = (party = ''): number => accounts[party]?.hookFee ?? 0;
  const memoBytes = (tx.Memos ?? []).flatMap(({ Memo }) => Object.values(Memo)).join('').length / 2;
  const signatures = BASE_FEE * (1 + (tx.Signers?.length ?? 0));
  return signatures + memoBytes + hookFeeOf(tx.Account) + hookFeeOf(tx.Destination);
}

/** The code with which a signed transaction is kept out of the next ledger. */
export function refusal(ledger: Ledger, tx: Transaction): string | undefined {
  const account = ledger.accounts[tx.Account];
  const { Sequence = 0, LastLedgerSequence = Infinity } = tx;
  if (tx.NetworkID === undefined) return 'telREQUIRES_NETWORK_ID';
  if (tx.NetworkID !== ledger.networkId) return 'telWRONG_NETWORK';
  const malformed = malformation(tx);
  if (malformed) return malformed;
  if (!isDrops(tx.Fee)) return 'temBAD_FEE';
  if (!account) return 'terNO_ACCOUNT';
  if (Sequence < account.sequence) return 'tefPAST_SEQ';
  if (Sequence > account.sequence) return 'terPRE_SEQ';
  const prior = account.lastTxn ?? NO_TRANSACTION;
  if ((tx.AccountTxnID ?? prior) !== prior) return 'tefWRONG_PRIOR';
  if (LastLedgerSequence <= ledger.index) return 'tefMAX_LEDGER';
  if (Number(tx.Fee) < feeFor(ledger, tx) * ledger.load) return 'telINSUF_FEE_P';
  if (BigInt(tx.Fee) > BigInt(account.balance)) return 'terINSUF_FEE_B';
  return authorityFault(tx, account);
}

/** What agent_guardrail says to an outgoing Payment that it rejects. */
export function guardrailRejection(
  tx: Transaction,
  parameters: Record<string, string>,
): string | undefined {
  const [limit, allowed] = [parameters[LIM], parameters[DST]];
  if (limit?.length !== 16) return 'missing hook param';
  if (!isDrops(tx.Amount)) return 'native amount only';
  if (BigInt(tx.Amount) > BigInt(`0x${limit}`)) return 'over per-tx spend limit';
  const isElsewhere =
    allowed?.length === 40 && idOf(tx.Destination ?? '') !== allowed.toUpperCase();
  return isElsewhere ? 'destination not in policy' : undefined;
}
