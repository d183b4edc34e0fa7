const FENCED = /```[^\n`]*\n?([^]*?)(?:```|$)/;
const SOLIDITY =
  /\bpragma solidity\b|^\s*(?:abstract\s+)?(?:contract|library)\s+\w+(?:\s+is\s[^{]{1,200})?\s*\{/m;
const SCRIPT =
  /\b(?:const|let|var)\s+[\w${}[\], ]{1,200}=|\bfunction\b\s*\w*\s*\(|\)\s*=>|\brequire\(['"]|\bimport\s[^\n]{1,200}\sfrom\s+['"]|\w\.\w+\([^\n]{0,200}\);/;
/** A log quotes a line of code above its stack. */
const STACK = /^\s+at .*:\d+:\d+\)?$/m;
/** Words before the code, up to a colon, a question mark or the end of a line. */
const OPENING = /^(?:[^\n{}();=/`]*[:?\n])*/;
const CLOSING = /(?<=[\n;}])[^{}();=/`]*$/;

export interface Paste {
  source: string;
  isSolidity: boolean;
  /** The rest of the message. */
  words: string;
}

/** The contract code in a message, fenced or not. */
export function findPastedCode(message: string): Paste | undefined {
  const opening = OPENING.exec(message)?.[0] ?? '';
  const rest = message.slice(opening.length);
  const unfenced = rest.slice(0, CLOSING.exec(rest)?.index);
  const [block = unfenced, source = unfenced] = FENCED.exec(message) ?? [];
  const isSolidity = SOLIDITY.test(source);
  if (!isSolidity && (!SCRIPT.test(source) || STACK.test(message))) return undefined;
  return { source: source.trim(), isSolidity, words: message.replace(block, ' ').trim() };
}
