import { randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { LRUCache } from 'lru-cache';
import { Conversation, type Services } from '../conversation/conversation.js';
import type { Wallet } from '../protocol.js';
import type { Challenge } from './sign-in.js';

const MAX_SESSIONS = 100;
const SESSION_LIFETIME_MS = 12 * 3_600_000;

/** One browser. */
export class Session {
  conversation: Conversation;
  challenge: Challenge | undefined;
  isBusy = false;
  /** The explorer's sockets, which carry the rights that they were opened with. */
  readonly sockets = new Set<Duplex>();
  private signedIn: Wallet | undefined;
  /** The account that the conversation was held with, if any. */
  private owner: string | undefined;
  private putAway: { owner?: string; conversation: Conversation } | undefined;

  constructor(
    public id: string,
    private readonly services: Services,
  ) {
    this.conversation = this.restart();
  }

  get wallet(): Wallet | undefined {
    return this.signedIn;
  }

  setWallet(wallet: Wallet | undefined): void {
    const isSameAccount = wallet?.account === this.signedIn?.account;
    if (isSameAccount && wallet?.chainId === this.signedIn?.chainId) return;
    if (!isSameAccount) this.closeSockets();
    this.signedIn = wallet;
    this.conversation.cards.walletChanged(wallet);
    if (!wallet) return;
    const { putAway } = this;
    if (this.owner && this.owner !== wallet.account) this.restart();
    else if (putAway?.owner === wallet.account && this.conversation.transcript.entries.length === 0)
      this.conversation = putAway.conversation;
    this.owner = wallet.account;
    this.putAway = undefined;
  }

  /** Takes the conversation off the screen. Only the same account gets it back. */
  signOut(): void {
    this.setWallet(undefined);
    if (!this.owner) return;
    this.putAway = { owner: this.owner, conversation: this.conversation };
    this.owner = undefined;
    this.restart();
  }

  restart(): Conversation {
    return (this.conversation = new Conversation(this.services, () => this.signedIn));
  }

  closeSockets(): void {
    for (const socket of this.sockets) socket.destroy();
  }
}

// Cookies are shared by every port of a host, so the name holds the port.
const cookieName = ({ socket }: IncomingMessage): string => `evernode_chat_${socket.localPort}`;

const store = (): LRUCache<string, Session> =>
  new LRUCache({
    max: MAX_SESSIONS,
    ttl: SESSION_LIFETIME_MS,
    dispose: (session, _id, reason) => reason !== 'delete' && session.closeSockets(),
  });

export class Sessions {
  // Kept apart, so that a crowd of visitors cannot push out anyone who has signed in.
  private readonly visitors = store();
  private readonly members = store();

  constructor(private readonly services: Services) {}

  find(request: IncomingMessage): Session | undefined {
    const id = new RegExp(`(?:^|; *)${cookieName(request)}=([\\w-]+)`).exec(
      request.headers.cookie ?? '',
    )?.[1];
    return id === undefined ? undefined : (this.members.get(id) ?? this.visitors.get(id));
  }

  start(request: IncomingMessage, response: ServerResponse): Session {
    const session = new Session('', this.services);
    this.renew(session, request, response);
    return session;
  }

  /** Gives the session a new id, so that one known before a sign-in is worth nothing after it. */
  renew(session: Session, request: IncomingMessage, response: ServerResponse): void {
    this.visitors.delete(session.id);
    this.members.delete(session.id);
    session.id = randomBytes(32).toString('base64url');
    (session.wallet ? this.members : this.visitors).set(session.id, session);
    const secure = request.headers.origin?.startsWith('https:') ? '; Secure' : '';
    response.setHeader(
      'set-cookie',
      `${cookieName(request)}=${session.id}; Path=/; HttpOnly; SameSite=Strict${secure}`,
    );
  }
}
