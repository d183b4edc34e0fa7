// A client for Node and for web pages. It imports nothing, and is given hotpocket-js-client.

export type Message = { cmd: string } & Record<string, unknown>;
export type Reply<Fields = Record<string, unknown>> = { seq?: number; requestId?: string } & (
  ({ ok: true } & Fields) | { ok: false; code: string; error: string }
);

interface Connection {
  connect(): Promise<boolean>;
  close(): Promise<void>;
  on(event: string, listener: (event: { outputs: Reply[] }) => void): void;
  submitContractInput(input: string): Promise<{ submissionStatus: Promise<Status> } | undefined>;
  submitContractReadRequest(input: string, id: string, timeoutMs: number): Promise<Reply | null>;
}

interface Status {
  status: string;
  reason?: string;
}

/** hotpocket-js-client, which a page has as `window.HotPocket`, or node-client.js. */
export interface HotPocketLibrary<Keys> {
  events: { contractOutput: string };
  createClient(urls: string[], keys: Keys): Promise<Connection>;
}

export interface ClientOptions<Keys> {
  urls: string[];
  keys: Keys;
  /** How long to wait for a reply in all: 60,000 by default. */
  timeoutMs?: number;
  /** How long before a request is sent again: a quarter of that, and 10,000 at most. */
  retryMs?: number;
}

export interface Client {
  /** Numbers the request, and sends it until it is answered. It runs at most once. */
  send<Fields = Record<string, unknown>>(message: Message): Promise<Reply<Fields>>;
  /** Asks one node, without a consensus round. */
  read<Fields = Record<string, unknown>>(message: Message): Promise<Reply<Fields>>;
  close(): Promise<void>;
}

/** It is not known whether the request ran. To find out safely, send `request` again as it is. */
export class NoReply extends Error {
  readonly request: Message;

  constructor(request: Message, reason?: string) {
    const cause = reason ? `The node did not take the input: ${reason}.` : 'No reply came.';
    const advice = `Send it again with seq=${request.seq} and seqTag=${request.seqTag}: it runs at most once.`;
    super(request.seq === undefined ? cause : `${cause} ${advice}`);
    this.request = request;
  }
}

/** Sending again does not mend these. */
const FINAL_REASONS = ['bad_sig', 'bad_msg_format', 'max_ledger_offset_exceeded'];

/** These need no number, and must work when the contract cannot give one. */
const LAUNCHERS = /^release\.(propose|upload|approve|revoke|cancel|export|export-end)$/;

const randomText = (): string =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join('');

function within<Value>(ms: number, work: Promise<Value>): Promise<Value | undefined> {
  let timer: ReturnType<typeof setTimeout>;
  const late = new Promise<undefined>((resolve) => (timer = setTimeout(resolve, ms, undefined)));
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

export async function connect<Keys>(
  library: HotPocketLibrary<Keys>,
  {
    urls,
    keys,
    timeoutMs = 60_000,
    retryMs = Math.min(timeoutMs / 4, 10_000),
  }: ClientOptions<Keys>,
): Promise<Client> {
  const connection = await library.createClient(urls, keys);
  if (!(await connection.connect())) throw new Error(`Could not connect to ${urls.join(', ')}.`);
  const tries = Math.ceil(timeoutMs / retryMs);
  const waiting = new Map<unknown, (reply: Reply) => void>();
  let lastSeq = 0;
  // Outputs carry no link to their input, and a user's other clients get them too.
  connection.on(library.events.contractOutput, ({ outputs }) => {
    for (const reply of outputs) {
      const isFinal = reply?.ok || reply?.code !== 'too-many-inputs';
      if (isFinal) waiting.get(reply?.requestId)?.(reply);
    }
  });

  async function read(message: Message): Promise<Reply> {
    const text = JSON.stringify(message);
    const ask = (): Promise<Reply | null> =>
      connection.submitContractReadRequest(text, randomText(), timeoutMs / 2);
    const reply = (await ask()) ?? (await ask());
    if (!reply) throw new NoReply({ cmd: message.cmd });
    return reply;
  }

  async function deliver(request: Message): Promise<Reply> {
    const answered = new Promise<Reply>((resolve) => waiting.set(request.requestId, resolve));
    let reason: string | undefined;
    const submit = async (): Promise<Reply> => {
      const submission = await connection.submitContractInput(JSON.stringify(request));
      reason = submission ? (await submission.submissionStatus).reason : 'not connected';
      if (FINAL_REASONS.includes(reason ?? '')) throw new NoReply(request, reason);
      return answered;
    };
    try {
      for (let tried = 0; tried < tries; tried += 1) {
        const reply = await within(retryMs, Promise.race([answered, submit()]));
        if (reply) return reply;
      }
      throw new NoReply(request, reason);
    } finally {
      waiting.delete(request.requestId);
    }
  }

  async function send(message: Message): Promise<Reply> {
    const request = { requestId: randomText(), ...message };
    // The contract would refuse it unread, in a reply with no label to find it by.
    if (new TextEncoder().encode(JSON.stringify(request)).length > 16_320) {
      throw new Error('An input may have up to 16384 bytes, of which its number takes 64.');
    }
    if (message.seq !== undefined || LAUNCHERS.test(message.cmd)) return deliver(request);
    for (;;) {
      const next = await read({ cmd: 'next-seq' });
      if (!next.ok) return next;
      lastSeq = Math.max(lastSeq + 1, Number(next.nextSeq));
      // The tag tells this request from an equal one to which another client gave the same number.
      const reply = await deliver({ ...request, seq: lastSeq, seqTag: randomText() });
      if (reply.ok || reply.code !== 'seq-taken') return reply;
      request.requestId = randomText();
    }
  }

  return { send, read, close: () => connection.close() } as Client;
}
