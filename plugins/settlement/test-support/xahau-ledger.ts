import { refusal } from '../xahau/checks.js';
import { close, createLedger, decodeSigned, enqueue, send } from '../xahau/ledger.js';
import { answer } from '../xahau/server.js';

/** The product's ledger, for tests that change one step by step. */
export class XahauLedger {
  state = createLedger(21338);
  /** Every submission: { tx, result }. */
  submissions = [];
  accounts = { get: (address) => this.state.accounts[address] };

  get index() {
    return this.state.index;
  }

  get history() {
    return this.state.history;
  }

  set load(load) {
    this.state = { ...this.state, load };
  }

  /** `traits` may hold `hookFee` and `requiresTag`. */
  fund(address, drops, traits = {}) {
    const account = { balance: String(drops), sequence: 77, hookFee: 0, ...traits };
    this.state = { ...this.state, accounts: { ...this.state.accounts, [address]: account } };
  }

  balanceOf = (address) => BigInt(this.state.accounts[address]?.balance ?? 0);

  setSignerList(transaction) {
    this.send({ TransactionType: 'SignerListSet', ...transaction });
  }

  /** Takes the account and the parameters from an `xahc install-tx` command. */
  installGuardrail(command) {
    const HookParameters = [...command.matchAll(/--param (\w+)=(\w+)/g)].map((match) => ({
      HookParameter: { HookParameterName: match[1], HookParameterValue: match[2] },
    }));
    const Account = /--account (\w+)/.exec(command)[1];
    this.send({ TransactionType: 'SetHook', Account, Hooks: [{ Hook: { HookParameters } }] });
  }

  /** Queues a transaction from an account's own wallet. `forced` sets its `result` or `delivered`. */
  send(fields, forced = {}) {
    this.state = send(this.state, { Fee: '10', ...fields }, forced);
  }

  /** One exchange with a server that has these faults. */
  ask(body, faults = {}) {
    const { method, params } = JSON.parse(body);
    if (method === 'submit' && !faults.down && !faults.hang) {
      const { tx, fault } = decodeSigned(params[0].tx_blob);
      this.submissions.push({ tx, result: fault ?? refusal(this.state, tx) ?? 'tesSUCCESS' });
    }
    const { effect, ...reply } = answer(this.state, body, faults);
    if (effect) this.state = enqueue(this.state, effect);
    return reply;
  }

  submit(tx_blob) {
    return this.ask(JSON.stringify({ method: 'submit', params: [{ tx_blob }] })).body.result;
  }

  close(count = 1) {
    this.state = close(this.state, count);
  }

  /** The validated multisigned payments, with their results. */
  payouts() {
    return this.history
      .filter(({ tx }) => tx.Signers)
      .map(({ tx, meta }) => ({ ...tx, result: meta.TransactionResult }));
  }
}
