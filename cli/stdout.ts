export interface Output {
  readonly isTTY: boolean;
  /** Bytes written but not yet taken by the reader. */
  readonly writableLength: number;
  write(text: string, done?: (error?: Error | null) => void): boolean;
}

/** Takes stdout for the caller alone, so that a plugin's console.log cannot corrupt it. */
export function claimStdout(): Output {
  const { stdout, stderr } = process;
  const write = stdout.write.bind(stdout);
  stdout.write = stderr.write.bind(stderr);
  // A reader that has left, such as `head`, is no reason to crash.
  stdout.on('error', () => undefined);
  stderr.on('error', () => undefined);
  return {
    isTTY: stdout.isTTY === true,
    get writableLength() {
      return stdout.writableLength;
    },
    write,
  };
}
