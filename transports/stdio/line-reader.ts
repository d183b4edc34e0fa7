import { EDGE_LENGTH } from '../rpc/message.js';

const [NEWLINE, SPACE] = [0x0a, 0x20];

export interface LineHandlers {
  line(bytes: Buffer): void;
  /** Gets only the first and last bytes of a line that was over the limit. */
  overflow(start: Buffer, end: Buffer): void;
}

/** Splits bytes into lines, and never holds more than `maxBytes` of one. */
export class LineReader {
  private parts: Buffer[] = [];
  private length = 0;
  private overflowStart: Buffer | undefined;

  constructor(
    private readonly maxBytes: number,
    private readonly handlers: LineHandlers,
  ) {}

  push(chunk: Buffer): void {
    let start = 0;
    for (let end; (end = chunk.indexOf(NEWLINE, start)) !== -1; start = end + 1) {
      this.append(chunk.subarray(start, end));
      this.flush();
    }
    if (start < chunk.length) this.append(chunk.subarray(start));
  }

  /** Ends the current line. Call it at the end of the input, which may lack a newline. */
  flush(): void {
    const { parts, overflowStart } = this;
    this.parts = [];
    this.length = 0;
    this.overflowStart = undefined;
    const bytes = Buffer.concat(parts);
    if (overflowStart !== undefined) this.handlers.overflow(overflowStart, bytes);
    else if (bytes.some((byte) => byte > SPACE)) this.handlers.line(bytes);
  }

  private append(part: Buffer): void {
    this.parts.push(part);
    this.length += part.length;
    if (this.length <= this.maxBytes) return;
    const held = Buffer.concat(this.parts);
    this.overflowStart ??= held.subarray(0, EDGE_LENGTH);
    this.parts = [held.subarray(-EDGE_LENGTH)];
  }
}
