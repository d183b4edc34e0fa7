import type { Edit } from '../../hotpocket/index.js';
import type { TextEdit } from '../mend.js';

/** Converts between offsets and lines and columns, which count from 1. A BOM takes no column. */
export class Positions {
  private readonly starts: number[];

  constructor(text: string) {
    const breaks = [...text.matchAll(/\r\n?|\n/g)].map(
      ({ 0: ending, index }) => index + ending.length,
    );
    this.starts = [text.startsWith('\uFEFF') ? 1 : 0, ...breaks];
  }

  offsetOf(line: number, column: number): number {
    return (this.starts[line - 1] ?? 0) + column - 1;
  }

  editOf({ file, start, end, text }: TextEdit): Edit {
    const [line, column] = this.placeOf(start);
    const [endLine, endColumn] = this.placeOf(end);
    return { file, line, column, endLine, endColumn, text };
  }

  private placeOf(offset: number): [number, number] {
    const index = this.starts.findLastIndex((start) => start <= offset);
    return [index + 1, offset - (this.starts[index] ?? 0) + 1];
  }
}
