// The user ports of a whole cluster: who is connected where, what they sent, and what they are told.
import { isDeepStrictEqual } from 'node:util';
import type { Chain } from '../cluster/chain.js';
import { MAX_USERS } from '../limits.js';
import type { KeyPair } from '../scenario/keys.js';
import { createCertificate } from './certificate.js';
import { admit, refusalOf, type Nonces, type SignedInput } from './intake.js';
import { describeLedger, LedgerBook, stateHashOf, type BookedLedger } from './ledger-book.js';
import { Listener } from './listener.js';
import { LOOPBACK } from './loopback.js';
import { proveOutputs } from './output-proof.js';
import { fromHex, ledgerFields, type Port, type Session } from './session.js';

const FIRST_PEER_PORT = 22_861;

/** An input, and the connections that wait to hear of it: it may have been sent to several nodes. */
export interface Submission extends SignedInput {
  sessions: Session[];
}

/** The cluster behind the ports. */
export interface Backend {
  chain(): Chain;
  /** Where a node stands that has fallen behind. */
  stuckAt(node: number): Chain | undefined;
  read(node: number, key: string, request: Buffer): Promise<Buffer | undefined>;
  onInput(): void;
  warn(text: string): void;
}

interface NodePort {
  keys: KeyPair;
  isUp: boolean;
  listener: Listener;
  sessions: Map<string, Session>;
  waiting: Submission[];
  nonces: Nonces;
}

export class UserPorts {
  readonly urls: string[] = [];
  private readonly nodes: NodePort[];
  private readonly book = new LedgerBook();
  private voteStatus: ReturnType<Port['voteStatus']> = 'synced';

  constructor(
    nodes: readonly KeyPair[],
    private readonly backend: Backend,
  ) {
    const certificate = createCertificate();
    this.nodes = nodes.map((keys, index) => {
      const listener = new Listener({
        port: this.portOf(keys, index),
        certificate,
        // hpcore forgets the inputs of a user who leaves before the round starts.
        onLeave: (session) => {
          node.sessions.delete(session.key ?? '');
          node.waiting = node.waiting.filter(({ sessions }) => !sessions.includes(session));
        },
        warn: (text) => backend.warn(`Node ${index + 1} ${text}`),
      });
      const node: NodePort = {
        keys,
        isUp: true,
        listener,
        sessions: new Map(),
        waiting: [],
        nonces: {},
      };
      return node;
    });
  }

  /** The keys of all who are connected to some node that follows the ledger. */
  get connected(): string[] {
    return [...new Set(this.sessions().map(([key]) => key))].sort();
  }

  /** From `first` upwards, or on free ports if that is 0. */
  async listen(first: number): Promise<void> {
    for (const [index, { listener }] of this.nodes.entries()) {
      const port = await listener.listen(first && first + index, `node ${index + 1}`);
      this.urls.push(`wss://${LOOPBACK}:${port}`);
    }
  }

  setUp(id: number, isUp: boolean): void {
    const node = this.nodes[id - 1] as NodePort;
    node.isUp = isUp;
    node.listener.setUp(isUp);
    if (!isUp) Object.assign(node, { waiting: [], nonces: {}, sessions: new Map() });
  }

  /** The inputs for the next ledger. Those that fail the round's checks are refused. */
  startRound(): Submission[] {
    const bySignature = new Map<string, Submission>();
    for (const node of this.following()) {
      const { admitted, refused, nonces } = admit(
        node.waiting.splice(0),
        this.backend.chain(),
        node.nonces,
      );
      node.nonces = nonces;
      for (const [input, refusal] of refused)
        if (refusal !== 'already_submitted') this.tell(input, refusal);
      for (const input of admitted) {
        const id = input.signature.toString('hex');
        const sessions = [...(bySignature.get(id)?.sessions ?? []), ...input.sessions];
        bySignature.set(id, { ...input, sessions });
      }
    }
    return [...bySignature.values()].sort((a, b) => a.nonce - b.nonce);
  }

  tell({ sessions, signature }: Submission, result: Parameters<Session['tellStatus']>[1]): void {
    for (const session of sessions) session.tellStatus(signature, result);
  }

  /** Gives out a ledger that has closed, and with it the outputs of the one before. */
  publish(ledger: BookedLedger, before: Chain): void {
    const { chain, outputs, state } = ledger;
    this.book.add(ledger);
    const signers = this.following().map(({ keys }) => keys);
    const proofs =
      outputs.length > 0 ? proveOutputs(outputs, stateHashOf(state), signers) : undefined;
    for (const [key, session] of this.sessions()) {
      const proof = proofs?.get(key);
      if (proof) session.send('contract_output', { ...ledgerFields(chain), ...proof });
    }
    this.announce('ledger_event', () => ({
      event: 'ledger_created',
      ledger: describeLedger(ledger),
    }));
    if (!isDeepStrictEqual(chain.config.unl, before.config.unl))
      this.announce('unl_change', () => ({ unl: chain.config.unl.map(fromHex) }));
  }

  /** Tells a node's own clients that it has fallen behind, or caught up. */
  announceLag(id: number, isBehind: boolean): void {
    const fields = { event: 'vote_status', vote_status: isBehind ? 'desync' : this.voteStatus };
    for (const session of (this.nodes[id - 1] as NodePort).sessions.values())
      if (session.channels.has('ledger_event')) session.send('ledger_event', fields);
  }

  setVoteStatus(status: typeof this.voteStatus): void {
    if (status === this.voteStatus) return;
    this.voteStatus = status;
    this.announce('ledger_event', () => ({ event: 'vote_status', vote_status: status }));
  }

  rewind(chain: Chain): void {
    this.book.rewind(chain);
    for (const node of this.nodes) node.nonces = {};
  }

  async close(): Promise<void> {
    await Promise.all(this.nodes.map(({ listener }) => listener.close()));
  }

  /** The nodes that take part in each ledger. */
  private following(): NodePort[] {
    return this.nodes.filter(({ isUp }, index) => isUp && !this.backend.stuckAt(index + 1));
  }

  private sessions(): [string, Session][] {
    return this.following().flatMap(({ sessions }) => [...sessions]);
  }

  private announce(channel: string, fieldsOf: () => object): void {
    let fields: object | undefined;
    for (const [, session] of this.sessions())
      if (session.channels.has(channel)) session.send(channel, (fields ??= fieldsOf()));
  }

  private portOf(keys: KeyPair, index: number): Port {
    const { backend } = this;
    const own = (): NodePort => this.nodes[index] as NodePort;
    const chain = (): Chain => backend.stuckAt(index + 1) ?? backend.chain();
    return {
      keys,
      chain,
      voteStatus: () => (backend.stuckAt(index + 1) ? 'desync' : this.voteStatus),
      peers: () =>
        this.nodes.flatMap(({ isUp }, at) =>
          isUp && at !== index ? `${LOOPBACK}:${FIRST_PEER_PORT + at}` : [],
        ),
      join(session, key) {
        const { sessions } = own();
        if (sessions.has(key) || sessions.size >= MAX_USERS) return false;
        sessions.set(key, session);
        return true;
      },
      submit(input, session) {
        const { waiting, nonces } = own();
        const refusal = refusalOf(input, waiting, chain(), nonces);
        if (refusal) return refusal;
        waiting.push({ ...input, sessions: [session] });
        backend.onInput();
        return undefined;
      },
      read: (key, request, reply) =>
        void backend.read(index + 1, key, request).then((output) => output && reply(output)),
      ledger: (seqNo, key, include) => {
        const ledger = seqNo <= chain().seqNo ? this.book.find(seqNo) : undefined;
        return ledger && describeLedger(ledger, key, include);
      },
    };
  }
}
