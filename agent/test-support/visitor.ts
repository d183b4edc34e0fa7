import { request } from 'node:http';
import { text } from 'node:stream/consumers';

/** Speaks the page's protocol with no browser: one cookie jar, and anvil as the wallet. */
export class Visitor {
  cookie;
  wallet;
  /** Everything that the server has answered. */
  heard = '';

  constructor(chat) {
    this.chat = chat;
  }

  /** A header set to undefined is left out. */
  get headers() {
    return { origin: this.chat.url, cookie: this.cookie };
  }

  /** Gives { status, headers, body, error }. A turn's body is its list of events. */
  async post(path, body = {}, extraHeaders = {}) {
    const all = Object.entries({ ...this.headers, ...extraHeaders });
    const headers = Object.fromEntries(all.filter(([, value]) => value !== undefined));
    const response = await new Promise((resolve, reject) =>
      request(`${this.chat.url}/api/${path}`, { method: 'POST', headers, agent: false }, resolve)
        .on('error', reject)
        .end(typeof body === 'string' ? body : JSON.stringify(body)),
    );
    const raw = await text(response);
    this.heard += raw;
    this.cookie = response.headers['set-cookie']?.[0].split(';')[0] ?? this.cookie;
    const values = raw.split('\n').flatMap((line) => (line ? JSON.parse(line) : []));
    const isStream = response.headers['content-type'] === 'application/x-ndjson';
    const { statusCode: status } = response;
    const error = status === 200 ? undefined : values[0].error.data;
    return { status, headers: response.headers, body: isStream ? values : values[0], error };
  }

  async expectOk(path, body) {
    const reply = await this.post(path, body);
    if (reply.status !== 200) throw new Error(`${path}: ${JSON.stringify(reply.body)}`);
    return reply.body;
  }

  view() {
    return this.expectOk('session');
  }

  sign(message, account) {
    const hex = `0x${Buffer.from(message).toString('hex')}`;
    return this.chat.anvil.rpc('personal_sign', [hex, account]);
  }

  async signIn(account = this.chat.anvil.accounts[0], chainId = 31337) {
    this.wallet = { account, chainId };
    const { message } = await this.expectOk('challenge', this.wallet);
    await this.expectOk('sign-in', { signature: await this.sign(message, account) });
    return this;
  }

  async say(message) {
    return readTurn(await this.expectOk('message', { text: message }));
  }

  async run(name, args) {
    return readTurn(await this.expectOk('run', { label: name, calls: [{ name, args }] }));
  }

  query(name, args) {
    return this.expectOk('query', { name, args });
  }

  confirm(id, wallet = this.wallet) {
    return this.post('card/confirm', { id, wallet });
  }

  /** Confirms a card, signs it and reports back. Gives the hash. */
  async send(id) {
    const { transaction } = await this.expectOk('card/confirm', { id, wallet: this.wallet });
    const chain = this.chat.chains[this.wallet.chainId];
    const hash = await chain.rpc('eth_sendTransaction', [transaction]);
    await this.expectOk('card/settle', { id, hash });
    return hash;
  }

  async stateOf(cardId) {
    return (await this.view()).entries.find(({ id }) => id === cardId).card.state;
  }
}

/** Plays a turn's events as the page does, and sorts what they leave by kind. */
function readTurn(events) {
  const byId = new Map();
  for (const event of events) {
    if (event.type === 'entry') byId.set(event.entry.id, { ...event.entry });
    if (event.type === 'text') byId.get(event.id).text += event.text;
  }
  const entries = [...byId.values()];
  const ofKind = (...kinds) => entries.filter(({ kind }) => kinds.includes(kind));
  return {
    events,
    entries,
    text: ofKind('reply', 'question', 'notice')
      .map((entry) => entry.text.trim())
      .join('\n'),
    tools: ofKind('tool'),
    cards: ofKind('card').map(({ id, card }) => ({ id, ...card })),
    failures: ofKind('failure').map(({ error }) => error),
    confirmed: events.filter(({ type }) => type === 'confirm').map(({ id }) => id),
  };
}

export async function guest(chat) {
  const visitor = new Visitor(chat);
  await visitor.view();
  return visitor;
}

export const member = (chat, account, chainId) => new Visitor(chat).signIn(account, chainId);
