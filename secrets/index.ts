// The one secret detector. docs/secrets.md has its kinds and its limits.
import { KernelError, Redactor, replaceSpans, type SecretDetector } from '../core/index.js';
import { findSecrets } from './find-secrets.js';
import { credentialsInUrl } from './kinds/urls.js';

export { credentialsInUrl, findSecrets };

export const DETECTOR: SecretDetector = { findSecrets, credentialsInUrl };

/** For masking whole values, and for secrets that are known beforehand. */
export const createRedactor = (): Redactor => new Redactor(DETECTOR);

/** Keeps every line at its number. Mask a whole file, then cut from it: never the reverse. */
export const maskSecrets = (text: string): string => replaceSpans(text, findSecrets(text));

/** Keeps every column too. */
export const blankSecrets = (text: string): string =>
  replaceSpans(text, findSecrets(text), (part) => '*'.repeat(part.length));

/** For a value that is published, or reshaped so that no mask would find the secret in it. */
export function refuseSecret(text: string, subject: string, why: string): void {
  const [secret] = findSecrets(text);
  if (!secret) return;
  throw new KernelError('INVALID_ARGUMENTS', `${subject} seems to hold ${secret.kind}.`, {
    hint: `${why} Take the secret out.`,
  });
}
