import { clip, z } from '../../../core/index.js';
import { MAX_LOG_CHARS } from '../limits.js';
import { Line, outsideCall } from '../outside/line.js';
import { reportSchema } from '../report.js';
import type { Activity, Fault, Frame, Job, Outcome, Site } from './job.js';
import type { Heard, NplMessage, NplPort } from './npl.js';
import { splitOutputs } from './protocol.js';
import { STATE, type Tree } from './tree.js';

const MAX_FAULTS = 20;
const POST_EXEC_SCRIPT = `${STATE}/post_exec.sh`;

const source = reportSchema.shape.divergence.unwrap().shape.causes.element.shape.source;
const frames = z.array(z.object({ file: z.string(), line: z.int(), column: z.int() }));

// The contract's process writes these, so they are checked like any input.
const messageSchema = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['started', 'sqlite', 'overlapped']) }),
  z.object({ type: z.literal('probe'), data: z.unknown() }),
  outsideCall,
  z.object({ type: z.literal('used'), source }),
  z.object({ type: z.enum(['site', 'related']), source, key: z.string(), frames }),
  z.object({ type: z.literal('uncontrolled'), source, frames }),
  z.object({ type: z.literal('listening'), frames }),
  z.object({ type: z.enum(['npl', 'control']), data: z.string(), sentAt: z.number() }),
  z.object({ type: z.literal('wait'), until: z.number().optional() }),
  z.object({
    type: z.literal('problem'),
    kind: reportSchema.shape.problems.element.shape.kind,
    message: z.string(),
    frames,
    readOffsets: z.array(z.number()).optional(),
    missingPackage: z.string().optional(),
  }),
]);

type Message = z.output<typeof messageSchema>;

export interface Peer {
  npl: NplPort;
  reply(message: object): void;
  /** Ends the process. */
  stop(fault: Fault): void;
}

/** How a run ended, and what it wrote to its log and to each user's socket. */
export interface Ending {
  code: number | null;
  signal: string | null;
  log: string;
  streams: Buffer[];
}

function toFault(message: Extract<Message, { type: 'problem' }>): Fault {
  const { kind, frames, readOffsets, missingPackage } = message;
  if (!missingPackage) return { kind, message: clip(message.message, 1000), frames, readOffsets };
  return {
    kind: 'missing-package',
    message:
      `The package "${missingPackage}" is not installed. Run npm install in the project, or name a ` +
      'node_modules folder that has it with --modules (on a server, EVERNODE_MCP_SIMULATOR_MODULES).',
    frames,
  };
}

/** Takes in what one run says over its link, answers its waits, and sums it up. */
export class Recorder {
  readonly faults: Fault[] = [];
  private readonly controlMessages: string[] = [];
  private readonly sent: string[] = [];
  private readonly heard: Heard[] = [];
  private readonly used: Activity['used'] = new Set();
  private readonly sites: Site[] = [];
  private readonly uncontrolled: Activity['uncontrolled'] = [];
  private readonly probed: unknown[] = [];
  private usesSqlite = false;
  private overlapped = false;
  private hasStarted = false;
  isWaiting = false;
  private readonly related = new Map<string, Frame[][]>();
  private listener: Frame[] = [];
  private nplBytes = 0;
  private partialLine = '';
  private readonly outside: Line;

  constructor(
    private readonly job: Job,
    private readonly peer: Peer,
  ) {
    this.outside = new Line(job.outside.world, job.outside.chain, job.node);
  }

  /** Takes a piece of a stream that has one JSON message on each line. */
  takeText(text: string): void {
    const lines = (this.partialLine + text).split('\n');
    this.partialLine = lines.pop() ?? '';
    for (const line of lines) {
      let message: unknown;
      try {
        message = JSON.parse(line);
      } catch {
        message = line;
      }
      this.take(message);
    }
  }

  take(message: unknown): void {
    const { data } = messageSchema.safeParse(message);
    if (data) return void this.handle(data);
    this.peer.stop({
      kind: 'limit',
      message: 'The contract wrote to descriptor 3, which is not its own.',
    });
  }

  finish({ code, signal, log: fullLog, streams }: Ending, after: Tree): Outcome {
    const { job, faults, hasStarted } = this;
    const log = clip(fullLog, MAX_LOG_CHARS);
    const isAbnormal = signal === null ? code !== 0 && !hasStarted : signal !== 'SIGINT';
    if (isAbnormal && faults.length === 0) {
      const message =
        `The process ended with ${signal ?? `code ${code}`}. ${clip(log.trim(), 500)}`.trim();
      faults.push({ kind: hasStarted ? 'crashed' : 'cannot-start', message });
    }
    const outputs = streams.map((stream) => this.outputsIn(stream));
    if (after.has(POST_EXEC_SCRIPT) && !job.ledger.isReadonly) {
      const message = 'post_exec.sh was not run, since child processes are blocked.';
      faults.push({ kind: 'blocked', message });
    }
    const { controlMessages, sent, heard, used, sites, uncontrolled } = this;
    const { usesSqlite, overlapped, probed } = this;
    return {
      job,
      after,
      outputs,
      log,
      faults,
      controlMessages,
      sent,
      heard,
      used,
      sites,
      uncontrolled,
      usesSqlite,
      overlapped,
      probed,
      deeds: this.outside.deeds,
    };
  }

  private outputsIn(stream: Buffer): Buffer[] {
    const max = this.job.config.round_limits.user_output_bytes;
    if (max === 0 || stream.length <= max) return splitOutputs(stream);
    const message = `Outputs beyond user_output_bytes (${max}) were dropped.`;
    this.faults.push({ kind: 'round-limit', message });
    return splitOutputs(stream.subarray(0, max));
  }

  private handle(message: Message): unknown {
    switch (message.type) {
      case 'started':
        return (this.hasStarted = true);
      case 'sqlite':
        return (this.usesSqlite = true);
      case 'overlapped':
        return (this.overlapped = true);
      case 'probe':
        return this.probed.push(message.data);
      case 'outside':
        return this.peer.reply({ messages: this.outside.take(message) });
      case 'used':
        return this.used.add(message.source);
      case 'site':
        return this.sites.push({ ...message, related: this.relatedTo(message) });
      case 'related':
        return this.relatedTo(message).push(message.frames);
      case 'uncontrolled':
        return this.uncontrolled.push(message);
      case 'listening':
        return (this.listener = message.frames);
      case 'npl':
        return this.send(message.data, message.sentAt);
      case 'control':
        return this.controlMessages.push(Buffer.from(message.data, 'base64').toString());
      case 'wait':
        this.isWaiting = true;
        return this.peer.npl.wait(message.until ?? Infinity, (result) => this.wake(result));
      case 'problem':
        return this.faults.length < MAX_FAULTS && this.faults.push(toFault(message));
    }
  }

  private relatedTo({ source, key }: Pick<Site, 'source' | 'key'>): Frame[][] {
    const related = this.related.get(`${source} ${key}`) ?? [];
    this.related.set(`${source} ${key}`, related);
    return related;
  }

  private send(data: string, sentAt: number): void {
    const { npl } = this.peer;
    const maxNplBytes = this.job.config.round_limits.npl_output_bytes;
    const wasOpen = this.nplBytes <= maxNplBytes;
    this.sent.push(data);
    this.nplBytes += Buffer.byteLength(data, 'base64');
    if (maxNplBytes === 0 || this.nplBytes <= maxNplBytes) return npl.send(data, sentAt);
    const message = `NPL messages beyond npl_output_bytes (${maxNplBytes}) were dropped.`;
    if (wasOpen) this.faults.push({ kind: 'round-limit', message });
  }

  private wake(result: NplMessage[] | 'stuck'): void {
    this.isWaiting = false;
    if (result === 'stuck') {
      return this.peer.stop({
        kind: 'npl-wait',
        message:
          'The contract waits for an NPL message that no node will send. A node can be down and a ' +
          'message can be lost, so give the wait a timeout.',
        frames: this.listener,
      });
    }
    for (const message of result) this.heard.push({ ...message, afterSends: this.sent.length });
    this.peer.reply({ messages: result });
  }
}
