import type { Span } from './detector.js';

const HEAD_LENGTH = 6;
/** So much of a secret's start is masked wherever it stands; less, only where it was cut. */
const TELLING_LENGTH = 20;

const escaped = (text: string): string => text.replace(/[^\w\s]/g, '\\$&');

/** Values that are known to be secret, found again whole or cut short, in any letter case. */
export class KnownSecrets {
  private readonly values: Set<string>;
  private heads: RegExp | undefined;

  constructor(earlier?: KnownSecrets) {
    this.values = new Set(earlier?.values);
  }

  get size(): number {
    return this.values.size;
  }

  add(secret: string): void {
    const encoded = encodeURIComponent(Buffer.from(secret).toString());
    for (const spelling of [secret, encoded, JSON.stringify(secret).slice(1, -1)]) {
      this.values.add(spelling.toLowerCase());
    }
    this.heads = undefined;
  }

  find(text: string): Span[] {
    if (this.values.size === 0) return [];
    const heads = (this.heads ??= new RegExp(
      [...this.values].map((value) => escaped(value.slice(0, HEAD_LENGTH))).join('|'),
      'gi',
    ));
    const spans: Span[] = [];
    heads.lastIndex = 0;
    for (let head = heads.exec(text); head; head = heads.exec(text)) {
      const length = this.lengthAt(text, head.index);
      if (length > 0) spans.push({ start: head.index, end: head.index + length });
      heads.lastIndex = head.index + Math.max(1, length);
    }
    return spans;
  }

  private lengthAt(text: string, start: number): number {
    let longest = 0;
    for (const value of this.values) {
      let length = 0;
      while (length < value.length && text[start + length]?.toLowerCase() === value[length])
        length++;
      const isCut = length >= HEAD_LENGTH && text[start + length] === '…';
      const counts = length === value.length || length >= TELLING_LENGTH || isCut;
      if (counts) longest = Math.max(longest, length);
    }
    return longest;
  }
}
