// One connection to one user port. It is never made again, and each wait on it has a deadline.
import type { LookupFunction } from 'node:net';
import WebSocket from 'ws';
import type { z } from '../../../core/index.js';
import { createClient, type Client, type ClientSocket } from './client-library.js';
import { down, failureOf, notHotPocket, refused, type Failure } from './failures.js';
import * as messages from './messages.js';
import type { Target } from './targets.js';
import { within } from './within.js';

export interface Deadlines {
  connectMs: number;
  replyMs: number;
}

export const DEADLINES: Deadlines = { connectMs: 8000, replyMs: 4000 };
/** A node counts a hang-up in mid-handshake against the address, so one is let finish. */
const FINISH_HANDSHAKE_MS = 2000;
const GOODBYE_MS = 500;
const MAX_MESSAGE_BYTES = 256 * 1024;

/** Gives the addresses that were checked, so that no second lookup can give others. */
const pinned =
  ({ addresses }: Target): LookupFunction =>
  (_name, { all }, answer) =>
    process.nextTick(() =>
      all
        ? answer(null, addresses)
        : answer(null, addresses[0]?.address ?? '', addresses[0]?.family),
    );

export class Link {
  contractId?: string;
  /** Proved by the node's signature, once the link is open. */
  publicKey?: string;
  /** Why the link ended, unless we ended it. */
  failure?: Failure;
  private isUpgraded = false;
  private isAdmitted = false;
  private isEnded = false;
  private socket?: WebSocket;
  private client?: Client;
  private opening?: Promise<unknown>;
  private closing?: Promise<void>;
  private markEnded = (): void => undefined;
  private readonly ended = new Promise<void>((resolve) => (this.markEnded = resolve));

  constructor(
    readonly target: Target,
    private readonly deadlines = DEADLINES,
  ) {}

  /** Whether the node may have counted this link towards a ban. */
  get wasViolation(): boolean {
    return this.isUpgraded && !this.isAdmitted;
  }

  /** Gives the node's first status. */
  open(): Promise<messages.NodeStatus | undefined> {
    return (this.opening = this.shakeHands());
  }

  async status(): Promise<messages.NodeStatus | undefined> {
    const status = await this.ask((client) => client.getStatus(), messages.statusSchema);
    if (!status) this.end(down('It took the connection, and then gave no status.'));
    return status;
  }

  /** Undefined where the node no longer has that ledger. */
  async ledger(seqNo: number): Promise<messages.NodeLedger | undefined> {
    const ledger = await this.ask(
      (client) => client.getLedgerBySeqNo(seqNo),
      messages.ledgerSchema,
    );
    return ledger?.seqNo === seqNo ? ledger : undefined;
  }

  close(): Promise<void> {
    return (this.closing ??= (async () => {
      if (this.socket && this.opening) await within(FINISH_HANDSHAKE_MS, this.opening);
      const wasEnded = this.isEnded;
      this.isEnded = true;
      if (this.client && !wasEnded) await within(GOODBYE_MS, this.client.close());
      this.end();
    })());
  }

  /** Ends the link at once. A closed client does not reconnect. */
  end(failure?: Failure): void {
    if (!this.isEnded) this.failure = failure;
    this.isEnded = true;
    this.markEnded();
    this.socket?.terminate();
    void this.client?.close();
  }

  private async shakeHands(): Promise<messages.NodeStatus | undefined> {
    const client = await createClient(this.target.url, () => this.openSocket());
    if (this.closing ?? this.isEnded) return undefined;
    this.client = client;
    // connect() only looks once a second, and never settles after close().
    const connected = new Promise<boolean>((resolve) =>
      client.on('connection_change', (_, change) => resolve(change === 'add')),
    );
    void client.connect();
    const { connectMs } = this.deadlines;
    if (!(await within<unknown>(connectMs, connected, this.ended))) {
      const step = this.isUpgraded ? 'opened a WebSocket, and made no handshake' : 'gave no answer';
      return void this.end(down(`It ${step} within ${connectMs / 1000} s.`));
    }
    const status = await this.status();
    this.isAdmitted = status !== undefined;
    return status;
  }

  private async ask<Schema extends z.ZodType>(
    question: (client: Client) => Promise<unknown>,
    schema: Schema,
  ): Promise<z.output<Schema> | undefined> {
    if (!this.client || this.isEnded) return undefined;
    const answer = await within(this.deadlines.replyMs, question(this.client), this.ended);
    const { data, error } = schema.safeParse(answer);
    if (answer && error) this.end(notHotPocket('Its answer is not that of a HotPocket node.'));
    return data;
  }

  private openSocket(): ClientSocket {
    const socket = (this.socket = new WebSocket(this.target.url, {
      // Nodes sign their own certificates. The handshake proves a node's key.
      rejectUnauthorized: false,
      lookup: pinned(this.target),
      followRedirects: false,
      perMessageDeflate: false,
      maxPayload: MAX_MESSAGE_BYTES,
    } as WebSocket.ClientOptions));
    socket.on('open', () => (this.isUpgraded = true));
    socket.on('message', (bytes: Buffer) => this.overhear(bytes));
    socket.on('error', (error) => this.end(failureOf(error)));
    socket.on('close', () => this.end(this.whyDropped()));
    const unreadable = (): void => this.end(notHotPocket('The client cannot read what it sends.'));
    return {
      get readyState() {
        return socket.readyState;
      },
      send: (bytes) => socket.send(bytes),
      close: () => {
        if (!this.isEnded) this.end(refused('The client does not accept its handshake.'));
        else socket.close();
      },
      // The client's handlers throw on a message that lacks a field, where nothing would catch it.
      addEventListener: (type, listener) =>
        socket.addEventListener(type as 'message', (event) => {
          if (type !== 'message' || !this.isEnded)
            Promise.resolve(listener(event)).catch(unreadable);
        }),
    };
  }

  /** The client checks the two messages of the handshake, and keeps what they say to itself. */
  private overhear(bytes: Buffer): void {
    if (this.publicKey !== undefined) return;
    const message = messages.parseJson(bytes.toString());
    if (this.contractId !== undefined) {
      this.publicKey = messages.welcomeSchema.safeParse(message).data?.pubkey;
      if (!this.publicKey) this.end(notHotPocket("It does not finish HotPocket's handshake."));
      return;
    }
    const { data } = messages.challengeSchema.safeParse(message);
    if (!data) return this.end(notHotPocket('It is a WebSocket server of another kind.'));
    this.contractId = data.contract_id;
    if (data.hp_version.startsWith('0.6.')) return;
    const version = /^\d{1,3}(\.\d{1,3}){0,2}/.exec(data.hp_version)?.[0] ?? 'of another version';
    this.end(refused(`It runs HotPocket ${version}, and the client speaks only 0.6.`));
  }

  private whyDropped(): Failure {
    if (this.isAdmitted) return down('It closed the connection while it was watched.');
    return this.publicKey
      ? refused('It dropped the connection after the handshake, as a node with 64 users does.')
      : down('It closed the connection during the handshake.');
  }
}
