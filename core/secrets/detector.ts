export interface Span {
  start: number;
  end: number;
}

export interface Secret extends Span {
  /** For a sentence: "a recovery phrase". */
  kind: string;
}

/** What a secret looks like depends on the field, so the composition root supplies this. */
export interface SecretDetector {
  findSecrets(text: string): Secret[];
  /** The credentials in a setting's value. None if it is not a URL. */
  credentialsInUrl(text: string): string[];
}

/** Replaces each line of each span, so that lines keep their numbers. Spans may overlap. */
export function replaceSpans(
  text: string,
  spans: readonly Span[],
  replace: (part: string) => string = () => '[redacted]',
): string {
  let result = '';
  let reached = 0;
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (end <= reached) continue;
    const from = Math.max(start, reached);
    result += text.slice(reached, from) + text.slice(from, end).replace(/.+/g, replace);
    reached = end;
  }
  return result + text.slice(reached);
}
