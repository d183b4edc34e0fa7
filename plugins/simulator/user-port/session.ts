// One connection to a node's user port, whether it comes from a real client or from a contract.
import { isRecord } from '../../../core/index.js';
import type { Chain } from '../cluster/chain.js';
import type { KeyPair } from '../scenario/keys.js';
import type { Refusal, SignedInput } from './intake.js';
import { hashOf, isSignedBy, signAs } from './signatures.js';
import { Content, WIRES } from './wire.js';

const HP_VERSION = '0.6.4';
export const MAX_MESSAGE_BYTES = 5 * 2 ** 20;

type Message = Record<string, unknown>;

/** The node behind a session. */
export interface Port {
  keys: KeyPair;
  chain(): Chain;
  voteStatus(): 'synced' | 'unreliable' | 'desync' | 'unknown';
  peers(): string[];
  /** Whether the node has room for a user who has proved their key. */
  join(session: Session, key: string): boolean;
  submit(input: SignedInput, session: Session): Refusal | undefined;
  read(key: string, request: Buffer, reply: (output: Buffer) => void): void;
  ledger(seqNo: number, key: string, include: readonly unknown[]): object | undefined;
}

export interface Link {
  send(bytes: Buffer): void;
  /** Ends the connection for a breach of the protocol. */
  drop(why: string): void;
}

const isCount = (value: unknown): value is number => Number.isInteger(value) && Number(value) >= 0;
export const fromHex = (text: string): Buffer => Buffer.from(text, 'hex');

/** The fields with which a message names a ledger. */
export const ledgerFields = ({ seqNo, hash }: Pick<Chain, 'seqNo' | 'hash'>): object => ({
  ledger_seq_no: seqNo,
  ledger_hash: fromHex(hash),
});

export class Session {
  /** Set once the node has taken the user in. */
  key?: string;
  readonly channels = new Set<unknown>();
  private wire = WIRES.json;
  private isSurplus = false;

  constructor(
    private readonly port: Port,
    private readonly link: Link,
    private readonly challenge: string,
  ) {
    const { contractId, config } = port.chain();
    this.send('user_challenge', {
      hp_version: HP_VERSION,
      contract_id: contractId,
      contract_version: config.version,
      challenge,
    });
  }

  send(type: string, fields: object): void {
    this.link.send(this.wire.encode({ type, ...fields }));
  }

  /** Tells the user what became of the input with this signature. */
  tellStatus(signature: Buffer | undefined, result: Refusal | Chain): void {
    this.send('contract_input_status', {
      input_hash: signature ? hashOf(signature) : Buffer.of(),
      ...(typeof result === 'string'
        ? { status: 'rejected', reason: result }
        : { status: 'accepted', ...ledgerFields(result) }),
    });
  }

  receive(bytes: Buffer): void {
    if (this.isSurplus) return this.link.drop('its key is connected already, or the node is full');
    const message = this.wire.decode(bytes);
    if (this.key === undefined) return this.shakeHands(message ?? {});
    if (typeof message?.type !== 'string') return this.tellStatus(undefined, 'bad_msg_format');
    const refusal = this.handle(this.key, message);
    if (refusal) this.tellStatus(this.wire.binary(message.sig), refusal);
  }

  private shakeHands({ type, pubkey, sig, server_challenge, protocol }: Message): void {
    const { wire, port } = this;
    const [key, signature] = [wire.binary(pubkey)?.toString('hex'), wire.binary(sig)];
    const isWhole =
      type === 'user_challenge_response' && (protocol === 'json' || protocol === 'bson');
    if (!isWhole || !key || !signature || !isSignedBy(key, Buffer.from(this.challenge), signature))
      return this.link.drop('its handshake failed');
    const { contractId, config } = port.chain();
    if (typeof server_challenge === 'string') {
      this.send('server_challenge_response', {
        sig: signAs(port.keys, Buffer.from(server_challenge + contractId + config.version)),
        pubkey: port.keys.publicKey,
        unl: config.unl,
      });
    }
    this.wire = WIRES[protocol];
    if (port.join(this, key)) this.key = key;
    else this.isSurplus = true;
  }

  private handle(key: string, message: Message): Refusal | undefined {
    switch (message.type) {
      case 'lcl':
        this.send('lcl_response', ledgerFields(this.port.chain()));
        return undefined;
      case 'stat':
        this.send('stat_response', this.status());
        return undefined;
      case 'contract_input':
        return this.takeInput(key, message);
      case 'contract_read_request':
        return this.read(key, message);
      case 'ledger_query':
        return this.query(key, message);
      case 'subscription':
        if (typeof message.enabled !== 'boolean') return 'bad_msg_format';
        this.channels[message.enabled ? 'add' : 'delete'](message.channel);
        return undefined;
      default:
        return 'invalid_msg_type';
    }
  }

  private status(): object {
    const chain = this.port.chain();
    return {
      hp_version: HP_VERSION,
      ...ledgerFields(chain),
      vote_status: this.port.voteStatus(),
      round_time: chain.config.consensus.roundtime,
      contract_execution_enabled: true,
      read_requests_enabled: true,
      is_full_history_node: false,
      weakly_connected: false,
      current_unl: chain.config.unl.map(fromHex),
      peers: this.port.peers(),
    };
  }

  private takeInput(key: string, message: Message): Refusal | undefined {
    const { wire } = this;
    const [container, signature] = [
      wire.content(message.input_container),
      wire.binary(message.sig),
    ];
    const {
      input,
      nonce,
      max_ledger_seq_no: maxLedger,
    } = (container && wire.decode(container)) ?? {};
    const bytes = wire.content(input);
    if (!container || !signature || !bytes || !isCount(maxLedger) || !isCount(nonce) || nonce === 0)
      return 'bad_msg_format';
    return this.port.submit({ key, bytes, nonce, maxLedger, container, signature }, this);
  }

  private read(key: string, { id, content }: Message): Refusal | undefined {
    const request = this.wire.content(content);
    if (typeof id !== 'string' || !request) return 'bad_msg_format';
    this.port.read(key, request, (output) =>
      this.send('contract_read_response', { reply_for: id, content: new Content(output) }),
    );
    return undefined;
  }

  private query(key: string, { id, filter_by, params, include }: Message): Refusal | undefined {
    const seqNo = isRecord(params) ? params.seq_no : undefined;
    if (typeof id !== 'string' || filter_by !== 'seq_no' || !isCount(seqNo))
      return 'bad_msg_format';
    const ledger = this.port.ledger(seqNo, key, Array.isArray(include) ? include : []);
    this.send('ledger_query_result', {
      reply_for: id,
      error: null,
      results: ledger ? [ledger] : [],
    });
    return undefined;
  }
}
