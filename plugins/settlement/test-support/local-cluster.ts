import { jest } from '@jest/globals';
import { classicAddressToXAddress } from 'ripple-address-codec';
import { BOB, CAROL, CLUSTER, PAYER } from './accounts.js';
import { nodesUpTo, privateKeyOf, publicKeyOf, runRound, type NplFaults } from './npl.js';
import { XahauLedger } from './xahau-ledger.js';
import { answer, type ServerFaults } from './xahau-server.js';

export const XAH = 1_000_000;

export interface RoundFaults extends NplFaults {
  /** By node. `all` applies to the nodes that are not named. */
  servers?: Record<number | 'all', ServerFaults>;
  /** Xahau ledgers that close after the round. */
  ledgers?: number;
}

/**
 * The generated hook on several nodes in this process, against a XahauLedger, under jest's fake
 * timers. A round throws if the nodes' states would fork HotPocket.
 */
export class LocalCluster {
  ledger = new XahauLedger();
  config = { payoutFeeDrops: 0n, settleByHand: false };
  logs = [];
  /** How many nodes were overruled, over all rounds. */
  overruled = 0;
  #rounds = 0;
  #faults: RoundFaults = {};

  constructor(require, { size = 3, threshold = 80, settings = {} } = {}) {
    Object.assign(this, { size, threshold, money: require('./src/runtime/money') });
    this.state = { money: this.money.createBooks({ hasUserAccounts: true }) };
    this.hook = require('./xahau/settle').createSettlement({
      settings: {
        ...require('./xahau/config.json'),
        servers: nodesUpTo(size).map((node) => `http://127.0.0.1:1/${node}`),
        pollEveryRounds: 1,
        expiryLedgers: 4,
        ...settings,
      },
      send: (url, body, signal) => this.#exchange(url.split('/').at(-1), body, signal),
    });
    for (const account of [CLUSTER, BOB, CAROL]) this.ledger.fund(account, 2 * XAH);
    this.ledger.fund(PAYER, 10n ** 17n);
  }

  signers() {
    return nodesUpTo(this.size).map((node) => {
      const ctx = { publicKey: publicKeyOf(node), privateKey: privateKeyOf(node) };
      return this.hook.queries.signer({ ctx, state: this.state }).signer;
    });
  }

  deposit(drops, fields = {}, forced = {}) {
    this.ledger.send(
      { Account: PAYER, Destination: CLUSTER, Amount: String(drops), ...fields },
      forced,
    );
  }

  queuePayout(destination, drops, tag = false) {
    const to = classicAddressToXAddress(destination, tag, true);
    this.money.queuePayout(this, { from: 'pool', to, drops: BigInt(drops) });
  }

  /** What an account has gained since the start. */
  gainOf = (address) => Number(this.ledger.balanceOf(address)) - 2 * XAH;

  get unpaid() {
    return this.state.money.payouts;
  }

  async round(faults: RoundFaults = {}) {
    this.#faults = faults;
    const before = JSON.stringify(this.state);
    const log = jest.spyOn(console, 'log').mockImplementation((line) => this.logs.push(line));
    const runHook = async (ctx) => {
      const state = JSON.parse(before);
      await this.hook.run({ ctx, state, config: this.config });
      this.money.checkBooks(state);
      return JSON.stringify(state);
    };
    const { size, threshold } = this;
    const states = await runRound(
      { size, threshold, lclSeqNo: ++this.#rounds },
      runHook,
      faults,
    ).finally(() => log.mockRestore());

    const votesFor = (state) => states.filter((other) => other === state).length;
    const agreed = states.find((state) => votesFor(state) >= (size * threshold) / 100);
    if (agreed === undefined)
      throw new Error(`Round ${this.#rounds} forked:\n${states.join('\n')}`);
    this.overruled += states.length - votesFor(agreed);
    this.state = JSON.parse(agreed);
    this.ledger.close(faults.ledgers ?? 1);
  }

  async rounds(count, faults: RoundFaults = {}) {
    for (let round = 0; round < count; round++) await this.round(faults);
  }

  /** Runs rounds until only failed payouts are left. */
  async settle(faults: RoundFaults = {}) {
    for (let round = 0; this.unpaid.some(({ status }) => status !== 'failed'); round++) {
      if (round === 60) throw new Error(`Still unpaid:\n${this.logs.slice(-10).join('\n')}`);
      await this.round(faults);
    }
  }

  async #exchange(node, body, signal) {
    const { servers = {} } = this.#faults;
    await new Promise((arrived) => setTimeout(arrived, 30));
    signal.throwIfAborted();
    return (
      answer(this.ledger, body, servers[node] ?? servers.all) ??
      new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)))
    );
  }
}
