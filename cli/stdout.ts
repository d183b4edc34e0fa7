import { fstatSync, writeFileSync } from 'node:fs';
import { Writable } from 'node:stream';

export interface Output {
  readonly isTTY: boolean;
  /** Bytes written but not yet taken by the reader. */
  readonly writableLength: number;
  write(text: string, done?: (error?: Error | null) => void): boolean;
}

/** Node's own stream takes a write that a full disk cut short for a whole one. */
const toFile = (descriptor: number): Writable =>
  new Writable({
    write(chunk: Buffer, _encoding, done) {
      try {
        writeFileSync(descriptor, chunk);
      } catch (error) {
        return done(error as Error);
      }
      done();
    },
  });

/** Takes stdout for the caller alone, so that a plugin's console.log cannot corrupt it. */
export function claimStdout(onFailure: (error: Error) => void): Output {
  const { stdout, stderr } = process;
  const stream: Writable = fstatSync(stdout.fd).isFile() ? toFile(stdout.fd) : stdout;
  const write = stream.write.bind(stream);
  stdout.write = stderr.write.bind(stderr);
  // A reader that has left, such as `head`, has all that it wants.
  stream.on('error', (error: NodeJS.ErrnoException) => error.code === 'EPIPE' || onFailure(error));
  stderr.on('error', () => undefined);
  return {
    isTTY: stdout.isTTY === true,
    get writableLength() {
      return stream.writableLength;
    },
    write,
  };
}
