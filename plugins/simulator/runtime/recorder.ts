import { clip, z } from '../../../core/index.js';
import { reportSchema } from '../report.js';
import type { Activity, Fault, Frame, Site } from './job.js';
import type { Heard, NplMessage, NplPort } from './npl.js';

const MAX_FAULTS = 20;

const source = reportSchema.shape.divergence.unwrap().shape.causes.element.shape.source;
const frames = z.array(z.object({ file: z.string(), line: z.int(), column: z.int() }));

// The contract's process writes these, so they are checked like any input.
const messageSchema = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['started', 'sqlite']) }),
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
  /** round_limits.npl_output_bytes; 0 for none. */
  maxNplBytes: number;
  reply(message: object): void;
  /** Ends the process. */
  stop(fault: Fault): void;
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

/** Takes in what one process says over its link, and answers its waits. */
export class Recorder implements Omit<Activity, 'outputs' | 'log'> {
  readonly controlMessages: string[] = [];
  readonly sent: string[] = [];
  readonly heard: Heard[] = [];
  readonly faults: Fault[] = [];
  readonly used: Activity['used'] = new Set();
  readonly sites: Site[] = [];
  readonly uncontrolled: Activity['uncontrolled'] = [];
  usesSqlite = false;
  hasStarted = false;
  isWaiting = false;
  private readonly related = new Map<string, Frame[][]>();
  private listener: Frame[] = [];
  private nplBytes = 0;
  private partialLine = '';

  constructor(private readonly peer: Peer) {}

  take(text: string): void {
    const lines = (this.partialLine + text).split('\n');
    this.partialLine = lines.pop() ?? '';
    for (const line of lines) {
      let message: Message;
      try {
        message = messageSchema.parse(JSON.parse(line));
      } catch {
        return this.peer.stop({
          kind: 'limit',
          message: 'The contract wrote to descriptor 3, which is not its own.',
        });
      }
      this.handle(message);
    }
  }

  private handle(message: Message): unknown {
    switch (message.type) {
      case 'started':
        return (this.hasStarted = true);
      case 'sqlite':
        return (this.usesSqlite = true);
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
    const { npl, maxNplBytes } = this.peer;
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
