import { createHash } from 'node:crypto';
import { decode } from 'ripple-binary-codec';
import { guardrailRejection, localFault, refusal } from './xahau-checks.js';

export const BASE_FEE = 10;
const RESERVE = 1_000_000n;
const GUARDRAIL_FEE = 400;

const hex = (text) => Buffer.from(text).toString('hex').toUpperCase();
const hashOf = (blob) =>
  createHash('sha512').update(`54584E00${blob}`, 'hex').digest('hex').slice(0, 64).toUpperCase();

/** As much of Xahau as settlement meets. Nothing is final until `close()` validates a ledger. */
export class XahauLedger {
  /** The last validated ledger. */
  index = 5000;
  /** How many times the base fee it takes to enter the open ledger. */
  load = 1;
  accounts = new Map();
  /** Validated transactions, as account_tx gives them. */
  history = [];
  /** Every submission: { tx, result }. */
  submissions = [];
  #pending = [];

  constructor(readonly networkId = 21338) {}

  /** `traits` may hold `hookFee` and `requiresTag`. */
  fund(address, drops, traits = {}) {
    this.accounts.set(address, { balance: BigInt(drops), sequence: 77, hookFee: 0, ...traits });
  }

  balanceOf = (address) => this.accounts.get(address)?.balance ?? 0n;

  setSignerList({ Account, NetworkID, SignerQuorum, SignerEntries }) {
    if (NetworkID !== this.networkId) throw new Error('telWRONG_NETWORK');
    if (SignerQuorum > SignerEntries.length) throw new Error('temBAD_QUORUM');
    this.accounts.get(Account).signerList = { SignerQuorum, SignerEntries };
    this.send({ TransactionType: 'SignerListSet', Account });
  }

  /** Takes the account and the parameters from an `xahc install-tx` command. */
  installGuardrail(command) {
    const Account = /--account (\w+)/.exec(command)[1];
    const parameters = [...command.matchAll(/--param (\w+)=(\w+)/g)].map((m) => [m[1], m[2]]);
    const guardrail = Object.fromEntries(parameters);
    Object.assign(this.accounts.get(Account), { guardrail, hookFee: GUARDRAIL_FEE });
    this.send({ TransactionType: 'SetHook', Account });
  }

  /** Queues a transaction from an account's own wallet. `forced` sets its `result` or `delivered`. */
  send(fields, forced = {}) {
    const tx = { TransactionType: 'Payment', NetworkID: this.networkId, Fee: '10', ...fields };
    const hash = hashOf(hex(`${this.index}/${this.#pending.length}`));
    this.#pending.push({ tx, hash, forced });
  }

  feeFor({ Account, Destination, Signers = [] }) {
    const hooks = [Account, Destination].map((party) => this.accounts.get(party)?.hookFee ?? 0);
    return BASE_FEE * (1 + Signers.length) + hooks[0] + hooks[1];
  }

  /** Gives the provisional result. With `isDropped`, it looks accepted but reaches no ledger. */
  submit(blob, { isDropped = false } = {}) {
    const tx = decode(blob);
    const fault = localFault(tx);
    const result = fault ?? this.#refusal(tx) ?? 'tesSUCCESS';
    this.submissions.push({ tx, result });
    if (fault)
      return { error: 'invalidTransaction', error_exception: `fails local checks: ${fault}` };
    if (result === 'tesSUCCESS' && !isDropped) this.#pending.push({ tx, hash: hashOf(blob) });
    return { engine_result: result, tx_json: { ...tx, hash: hashOf(blob) } };
  }

  close(count = 1) {
    if (count === 0) return;
    let place = 0;
    for (const { tx, hash, forced } of this.#pending.splice(0)) {
      if (!forced && this.#refusal(tx)) continue;
      const Sequence = this.accounts.get(tx.Account).sequence;
      const meta = { TransactionIndex: place++, ...this.#apply(tx, forced) };
      const applied = { ...tx, Sequence, hash, ledger_index: this.index + 1 };
      this.history.push({ tx: applied, meta, validated: true });
    }
    this.index += count;
  }

  sequenceAt(address, index) {
    const later = this.history.find(({ tx }) => tx.Account === address && tx.ledger_index > index);
    return later?.tx.Sequence ?? this.accounts.get(address).sequence;
  }

  /** The validated multisigned payments, with their results. */
  payouts() {
    return this.history
      .filter(({ tx }) => tx.Signers)
      .map(({ tx, meta }) => ({ ...tx, result: meta.TransactionResult }));
  }

  #refusal(tx) {
    const { networkId } = this;
    const account = this.accounts.get(tx.Account);
    const leastFee = this.feeFor(tx) * this.load;
    return refusal(tx, { account, networkId, index: this.index + 1, leastFee });
  }

  #apply(tx, forced = {}) {
    const sender = this.accounts.get(tx.Account);
    const PreviousFields = { Sequence: sender.sequence };
    sender.balance -= BigInt(tx.Fee);
    sender.sequence += 1 + (tx.TicketCount ?? 0);
    const FinalFields = { Account: tx.Account, Sequence: sender.sequence };
    const root = { LedgerEntryType: 'AccountRoot', PreviousFields, FinalFields };
    const outcome =
      tx.TransactionType === 'Payment' && !forced.result
        ? this.#pay(sender, tx, forced.delivered ?? tx.Amount)
        : { TransactionResult: forced.result ?? 'tesSUCCESS' };
    return { AffectedNodes: [{ ModifiedNode: root }], ...outcome };
  }

  #pay(sender, tx, delivered) {
    const success = { TransactionResult: 'tesSUCCESS', delivered_amount: delivered };
    if (!/^\d+$/.test(delivered)) return success;
    const rejection = sender.guardrail && guardrailRejection(tx, sender.guardrail);
    if (rejection) {
      const HookExecutions = [{ HookExecution: { HookReturnString: hex(`${rejection}\0`) } }];
      return { TransactionResult: 'tecHOOK_REJECTED', HookExecutions };
    }
    const drops = BigInt(delivered);
    const payee = this.accounts.get(tx.Destination);
    if (!payee && drops < RESERVE) return { TransactionResult: 'tecNO_DST_INSUF_NATIVE' };
    if (payee?.requiresTag && tx.DestinationTag === undefined) {
      return { TransactionResult: 'tecDST_TAG_NEEDED' };
    }
    if (sender.balance - RESERVE < drops) return { TransactionResult: 'tecUNFUNDED_PAYMENT' };
    if (!payee) this.fund(tx.Destination, 0);
    sender.balance -= drops;
    this.accounts.get(tx.Destination).balance += drops;
    return success;
  }
}
