// A loopback Xahau with an Evernode registry, hosts that offer leases, and tenants that buy them.
import { decodeAccountID, encodeAccountID } from 'ripple-address-codec';
import { startLoopback } from '../../../test/loopback.js';
import { addressOf } from './onledger.js';
import * as records from './xahau-records.js';
import { answer } from './xahau-rpc.js';

const { digest, eventParameters, hex, littleEndian, stateKey } = records;

export const GOVERNORS = {
  mainnet: 'rBvKgF3jSZWdJcwSsmoJspoXLLDVLDp6jg',
  testnet: 'rUZXZuqhjRP2ouHTmBncp2pmntt2WmNo9c',
};
export const EVR_ISSUER = 'rEvernodee8dJLaFsujS6q1EiXvZYmHXr8';
const REGISTRY = addressOf('registry');
const XAHAU_EPOCH = 946_684_800;
const NUMBER_AT_BASE = 500;

export const now = () => Math.floor(Date.now() / 1000);
export const evr = (value) => ({ currency: 'EVR', issuer: EVR_ISSUER, value });

class World {
  ledger = 1_000_000;
  /** Unix seconds. The server has forgotten older transactions. */
  historyFrom = 0;
  state = new Map();
  accounts = new Map();
  #hosts = new Map();
  #directory;
  #serial = 0;

  /** The present moment began `intoMoment` seconds ago. */
  constructor({ governor = GOVERNORS.mainnet, size = 3600, frequency = 1, intoMoment = 1000 }) {
    Object.assign(this, { governor, size, base: now() - intoMoment - 20_000 * size });
    const base = [littleEndian(this.base, 8), littleEndian(NUMBER_AT_BASE, 4), Buffer.of(1)];
    this.setState(stateKey('01', '01'), decodeAccountID(EVR_ISSUER));
    this.setState(stateKey('01', '03'), littleEndian(size, 2));
    this.setState(stateKey('01', '06'), littleEndian(frequency, 2));
    this.setState(stateKey('01', '0D'), decodeAccountID(REGISTRY));
    this.setState(stateKey('32'), littleEndian(0, 4));
    this.setState(stateKey('33'), Buffer.concat(base));
    // A governance candidate, which is no host.
    this.setState(stateKey('05', 'C0FFEE'), Buffer.alloc(150, 7));
  }

  setState(HookStateKey, data) {
    const index = hex(digest(HookStateKey));
    this.state.set(HookStateKey, { index, HookStateKey, HookStateData: hex(data) });
    this.#directory = undefined;
  }

  /** In an order that parts a host's two records. */
  directory() {
    return (this.#directory ??= [...this.state.values()].sort((a, b) =>
      a.index < b.index ? -1 : 1,
    ));
  }

  account(address) {
    if (!this.accounts.has(address)) {
      this.accounts.set(address, { objects: [], history: [], sequence: 100 });
    }
    return this.accounts.get(address);
  }

  /** Adds objects that are not tokens, such as trust lines. */
  addObjects(address, count) {
    for (let added = 0; added < count; added++) {
      this.account(address).objects.push({ LedgerEntryType: 'RippleState', index: this.#newId() });
    }
  }

  /** Mints a lease token. `fields` replace its own, as `Amount` or `Destination`. */
  addToken(owner, Issuer, price, { isOld, ...fields } = {}) {
    const index = this.#newId();
    const URI = records.leaseUri(price, this.#serial, { isOld });
    const token = { LedgerEntryType: 'URIToken', index, Flags: 1, Owner: owner, Issuer, URI };
    this.account(owner).objects.push(Object.assign(token, fields));
    return token;
  }

  addOffer(host, price, fields) {
    return this.addToken(host, host, price, { Amount: evr(price), ...fields });
  }

  /** Registers a host, or rewrites its records, and gives `addressOf(name)`. */
  addHost(name, options = {}) {
    const { price = '0.001', offers = 2, domain = `node.operator-${name}.com` } = options;
    const host = {
      ...{ country: 'DE', slots: 8, used: 3, reputation: 240, ramMb: 16_000, diskMb: 100_000 },
      ...{ heartbeat: now() - 600, price, claimedPrice: price, ...options },
    };
    const accountId = digest(name).subarray(0, 20);
    const address = encodeAccountID(accountId);
    const tokenId = digest(`registration of ${name}`);
    this.#hosts.set(address, host);
    this.setState(stateKey('03', hex(accountId)), records.addressRecord(tokenId, host));
    this.setState(stateKey('02', hex(tokenId.subarray(4))), records.tokenRecord(accountId, host));
    this.setState(stateKey('32'), littleEndian(this.#hosts.size, 4));
    const registration = { LedgerEntryType: 'URIToken', index: hex(tokenId), Flags: 1 };
    Object.assign(this.account(address), {
      domain,
      objects: [{ ...registration, Owner: address, Issuer: REGISTRY, URI: hex('evrhost01') }],
    });
    for (let offer = 0; offer < offers; offer++) this.addOffer(address, price);
    return address;
  }

  /** Puts a transaction in the history of `tenant`, and gives its hash. */
  record(tenant, time, fields, { result = 'tesSUCCESS', AffectedNodes } = {}) {
    const hash = this.#newId();
    const tx = { hash, date: time - XAHAU_EPOCH, ledger_index: this.ledger, ...fields };
    const meta = { TransactionResult: result, AffectedNodes };
    this.account(tenant).history.push({ time, seq: this.#serial, tx, meta });
    if (fields.Account === tenant) this.account(tenant).sequence++;
    return hash;
  }

  /**
   * Buys a lease, and plays the host. Each `reply` is an event's name, or null for silence.
   * `expiry` is the host's own, which begins `delay` seconds after the purchase.
   */
  lease(tenant, host, options = {}) {
    const { at = now() - 1200, reply = 'evnAcquireSuccess', delay = 40, isOld } = options;
    const { price = this.#hosts.get(host)?.price ?? '0.001' } = options;
    const token = this.addToken(tenant, host, price, { isOld });
    const name = token.index;
    const pay = (Account, Destination, time, Amount, [event, subject, memo], outcome) => {
      const HookParameters = eventParameters(event, subject);
      const Memos = memo && [{ Memo: { MemoType: hex(event), MemoData: memo } }];
      const fields = { TransactionType: 'Payment', Account, Destination, Amount };
      return this.record(tenant, time, { ...fields, HookParameters, Memos }, outcome);
    };
    const respond = (from, time, paid, event, request, memo) => {
      if (!event) return;
      if (event.endsWith('Success')) pay(from, tenant, time, '1', [event, request, memo]);
      else pay(from, tenant, time, evr(paid), [event, request, hex('{"reason":"refused"}')]);
    };
    const purchase = this.record(tenant, at, {
      ...{ TransactionType: 'URITokenBuy', Account: tenant, URITokenID: name, Amount: evr(price) },
      HookParameters: eventParameters('evnAcquireLease'),
    });
    respond(options.from ?? host, at + delay + 5, price, reply, purchase, hex('encrypted'));

    let last = at + delay + 5;
    const lease = {
      name,
      expiry: at + delay + this.size,
      /** `from` forges the reply, `result` fails the payment, and `short` moments are withheld. */
      extend: (amount, { at = (last += 20), from = host, result, short = 0, ...rest } = {}) => {
        const request = pay(tenant, host, at, evr(amount), ['evnExtendLease', name], { result });
        const moments = Math.floor(parseFloat(amount) / parseFloat(price));
        const { reply = moments > 0 ? 'evnExtendSuccess' : 'evnExtendError' } = rest;
        const expiry = lease.expiry + (moments - short) * this.size;
        if (reply === 'evnExtendSuccess' && from === host && !result) lease.expiry = expiry;
        const moment = NUMBER_AT_BASE + Math.floor((expiry - this.base) / this.size);
        respond(from, at + 8, amount, reply, request, hex(littleEndian(moment, 4).reverse()));
        return request;
      },
      terminate: (at = (last += 20)) => pay(tenant, host, at, '1', ['evnTerminateLease', name]),
      burn: (at = lease.expiry + 2) => {
        const { objects } = this.account(tenant);
        objects.splice(objects.indexOf(token), 1);
        const DeletedNode = { LedgerEntryType: 'URIToken', LedgerIndex: name, FinalFields: token };
        const fields = { TransactionType: 'URITokenBurn', Account: host, URITokenID: name };
        this.record(tenant, at, fields, { AffectedNodes: [{ ModifiedNode: {} }, { DeletedNode }] });
      },
    };
    return lease;
  }

  #newId() {
    return hex(digest(++this.#serial));
  }
}

/**
 * `calls` lists each `{ method, params }`. Set `interfere(call, honest, response)` to misbehave: it
 * gives a result in place of `honest(params?)`, or writes to `response` and gives that.
 */
export async function startXahau(options = {}) {
  const world = Object.assign(new World(options), { calls: [], interfere: undefined });
  const server = await startLoopback(async ({ body }, response) => {
    const { method, params: [params = {}] = [] } = JSON.parse(body);
    const call = { method, params };
    world.calls.push(call);
    const honest = (changed = params) => answer(world, method, changed);
    const result = (await world.interfere?.(call, honest, response)) ?? honest();
    return result === response ? response : { result };
  });
  return Object.assign(world, server);
}
