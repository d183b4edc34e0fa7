export interface Position {
  line: number;
  column: number;
}

/** Turns solc's offsets, which count UTF-8 bytes, into lines and columns from 1. */
export function positionsIn(source: string): (offset: number) => Position {
  const bytes = Buffer.from(source);
  const starts = [0];
  for (let at = bytes.indexOf('\n'); at >= 0; at = bytes.indexOf('\n', at + 1)) starts.push(at + 1);
  return (offset) => {
    const index = starts.findLastIndex((start) => start <= offset);
    return { line: index + 1, column: bytes.toString('utf8', starts[index], offset).length + 1 };
  };
}
