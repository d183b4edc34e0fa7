const MASK = '[redacted]';
const MIN_LENGTH = 4;
// A shorter secret may be an ordinary word, and masking it would corrupt a generated file.
const MIN_LENGTH_IN_RESULTS = 16;

/** Keeps the configured secrets out of whatever leaves the process. */
export class Redactor {
  private secrets: string[] = [];

  add(...secrets: readonly (string | undefined)[]): void {
    const spellings = secrets
      .filter((secret): secret is string => secret !== undefined && secret.length >= MIN_LENGTH)
      .flatMap((secret) => [
        secret,
        encodeURIComponent(secret),
        JSON.stringify(secret).slice(1, -1),
      ]);
    this.secrets = [...new Set([...this.secrets, ...spellings])].sort(
      (a, b) => b.length - a.length,
    );
  }

  /** For logs and error messages. */
  message(text: string): string {
    return this.mask(text, MIN_LENGTH);
  }

  result(text: string): string {
    return this.mask(text, MIN_LENGTH_IN_RESULTS);
  }

  private mask(text: string, minLength: number): string {
    let masked = text;
    for (const secret of this.secrets) {
      if (secret.length >= minLength) masked = masked.replaceAll(secret, MASK);
    }
    return masked;
  }
}
