import { EDGE_LENGTH } from '../rpc/message.js';

const NEWLINE = 0x0a;

export interface LineHandlers {
  line(text: string): void;
  /** Gets only the first and last bytes of a line that was over the limit. */
  overflow(start: string, end: string): void;
}

/** Splits bytes into lines, and never holds more than `maxBytes` of one. */
export class LineReader {
  private parts: Buffer[] = [];
  private length = 0;
  private overflowStart: string | undefined;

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
    const text = String(parts.length === 1 ? parts[0] : Buffer.concat(parts));
    if (overflowStart !== undefined) this.handlers.overflow(overflowStart, text);
    else if (text.trim() !== '') this.handlers.line(text);
  }

  private append(part: Buffer): void {
    this.parts.push(part);
    this.length += part.length;
    if (this.length <= this.maxBytes) return;
    const held = Buffer.concat(this.parts);
    this.overflowStart ??= held.toString('utf8', 0, EDGE_LENGTH);
    this.parts = [held.subarray(-EDGE_LENGTH)];
  }
}
