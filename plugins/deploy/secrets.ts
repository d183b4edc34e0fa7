import { decodeSeed } from 'ripple-address-codec';

export interface Secret {
  kind: string;
  start: number;
  end: number;
}

const SEED = 's[1-9A-HJ-NP-Za-km-z]{27,30}';
const SECRET_NAME = '(?:secret|private[_-]?key|mnemonic|password|passphrase|api[_-]?key)';
const ASSIGNED = String.raw`\w{0,20}\\?["']?[ \t]{0,9}[:=][ \t]{0,9}`;
// The key of the genesis account is public, and libraries carry it as an example.
const GENESIS_SEED = 'snoPBrXtMeMyMHUVTgbuqAfg1SUTb';

function isSeed(text: string): boolean {
  try {
    return text !== GENESIS_SEED && decodeSeed(text).bytes.length > 0;
  } catch {
    return false;
  }
}

interface Detector {
  kind: string;
  /** The secret is the first group. */
  pattern: RegExp;
  confirm?(text: string): boolean;
  /** Too loose for code, where `secret = options.secret` is everyday. */
  isForDataOnly?: boolean;
}

const DETECTORS: readonly Detector[] = [
  { kind: 'a Xahau account secret', pattern: new RegExp(`\\b(${SEED})\\b`, 'dg'), confirm: isSeed },
  { kind: 'a HotPocket private key', pattern: /\b(ed[0-9a-f]{128})\b/dgi },
  {
    kind: 'a PEM private key',
    pattern: /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:\s|\\[rn]){0,20}([\w+/=]{20,200})/dg,
  },
  {
    kind: 'a private key',
    pattern: new RegExp(
      `(?:${SECRET_NAME}|seed)${ASSIGNED}\\\\?["'\`](${SEED}|(?:0x)?[0-9a-f]{64,66})\\b`,
      'dgi',
    ),
    confirm: (text) => text !== GENESIS_SEED && new Set(text).size > 6,
  },
  {
    kind: 'a value named as a secret',
    pattern: new RegExp(`${SECRET_NAME}${ASSIGNED}["']?([^\\s"',{[$<][^\\s"',]{5,200})`, 'dgi'),
    isForDataOnly: true,
  },
];

/** In order of position, with no overlaps. */
export function findSecrets(text: string, { isCode }: { isCode: boolean }): Secret[] {
  const found: Secret[] = [];
  for (const { kind, pattern, confirm, isForDataOnly } of DETECTORS) {
    if (isCode && isForDataOnly) continue;
    for (const match of text.matchAll(pattern)) {
      const [start = 0, end = 0] = match.indices?.[1] ?? [];
      if (confirm?.(text.slice(start, end)) ?? true) found.push({ kind, start, end });
    }
  }
  let reached = 0;
  return found
    .sort((a, b) => a.start - b.start)
    .filter(({ start, end }) => start >= reached && (reached = end));
}

export function maskSecrets(text: string): string {
  return (
    findSecrets(text, { isCode: false })
      .reduceRight(
        (masked, { start, end }) => `${masked.slice(0, start)}[secret]${masked.slice(end)}`,
        text,
      )
      // A secret with a typo fails its checksum, and is still nearly the secret.
      .replace(/\b(?=\w{0,30}\d)s[1-9A-HJ-NP-Za-km-z]{27,30}\b/g, '[secret]')
  );
}
