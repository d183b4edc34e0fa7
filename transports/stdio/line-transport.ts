import type { Readable } from 'node:stream';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import type { Limits } from '../../core/config/schema.js';
import { toMcpMessage } from '../mcp/mcp-message.js';
import { errorResponse } from '../rpc/errors.js';
import { idForRefusal, idFromEdges, idOf, invalidRequest } from '../rpc/message.js';
import { parseMessage, tooLarge } from '../rpc/message.js';
import { LineReader } from './line-reader.js';

export interface LineOutput {
  /** Bytes written but not yet taken by the reader. */
  readonly writableLength: number;
  write(text: string, done?: (error?: Error | null) => void): boolean;
}

/**
 * MCP's stdio framing. The SDK's own answers a malformed line with silence and an oversized one by
 * closing; this one answers both with an error, and reads on.
 */
export class LineTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  /** Sees each message first. True if it has taken it. */
  divert?: (message: JSONRPCMessage) => boolean;
  private unsent = '';

  constructor(
    private readonly input: Readable,
    private readonly output: LineOutput,
    private readonly limits: Limits,
  ) {}

  get isCongested(): boolean {
    return this.output.writableLength + this.unsent.length > this.limits.maxBufferedBytes;
  }

  async start(): Promise<void> {
    const reader = new LineReader(this.limits.maxMessageBytes, {
      line: (bytes) => this.receive(bytes),
      overflow: (start, end) =>
        this.write(errorResponse(idFromEdges(start, end), tooLarge(this.limits))),
    });
    this.input.on('data', (chunk: Buffer) => reader.push(chunk)).on('end', () => reader.flush());
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.write(message);
  }

  async close(): Promise<void> {
    this.flush();
    this.input.destroy();
    this.onclose?.();
  }

  private receive(bytes: Buffer): void {
    let message: unknown;
    try {
      message = parseMessage(bytes, this.limits);
      if (Array.isArray(message)) throw invalidRequest('stdio takes one message a line, no batch');
      const checked = toMcpMessage(message);
      if (!this.divert?.(checked)) this.onmessage?.(checked);
    } catch (error) {
      this.write(errorResponse(idOf(message) ?? idForRefusal(error, bytes), error));
    }
  }

  // Replies that are ready together share one write.
  write(message: object): void {
    if (this.unsent === '') process.nextTick(() => this.flush());
    this.unsent += `${JSON.stringify(message)}\n`;
  }

  private flush(): void {
    const { unsent } = this;
    if (unsent === '') return;
    this.unsent = '';
    this.output.write(unsent, (error) => {
      if (error) void this.close();
      else if (!this.isCongested) this.input.resume();
    });
    if (this.isCongested) this.input.pause();
  }
}
