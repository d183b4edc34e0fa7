const PUBLIC_ID =
  /^(?:(?:0x)?(?:[\da-fA-F]{40}|[\da-fA-F]{64})|(?:ed|ED|0[23])[\da-fA-F]{64}|r[1-9A-HJ-NP-Za-km-z]{24,34}|[XT][1-9A-HJ-NP-Za-km-z]{46}|n[1-9A-HJ-NP-Za-km-z]{51}|Qm\w{44}|baf[a-z2-7]{50,})$/;
const WORDS = /[A-Z][a-z]{2,}|[a-z]{3,}|[A-Z]{4,}(?![a-z])|(?<![^_-])[A-Z]{3}(?![^_-])/g;
const PLACEHOLDER =
  /^[<{[(*…]|^[$%](?:[a-z_]*|\d|\w*_\w*|\(.*)%?$|[$#]\{|\{\{|^\.\.|\.\.\.$|^(.)\1*$|xxxx|\*\*\*|\[redacted|^your|[-_ ]here$|placeholder|change[-_ ]?me|replace[-_ ]?me|^todo$/i;

/** An address, a public key or a hash, going by its form alone. */
export const isPublicId = (text: string): boolean => PUBLIC_ID.test(text);

/** Stands where a secret would: `<your key>`, `$TOKEN`, `xxxx`, or a mask. */
export const isPlaceholder = (text: string): boolean => PLACEHOLDER.test(text);

/** Made by a generator, as against words that a person joined into a name. */
export function looksRandom(text: string): boolean {
  const characters = text.replace(/[^A-Za-z\d]/g, '');
  if (characters.length < 12 || /^\d+$/.test(characters)) return false;
  if (/^[\da-f]+$/i.test(characters)) return /\d/.test(characters);
  const inWords = (text.match(WORDS) ?? [])
    .filter((word) => /[aeiouy]/i.test(word) && !/[^aeiouy]{5}/i.test(word))
    .join('').length;
  return inWords < characters.length * 0.65;
}
