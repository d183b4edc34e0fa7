import type { Secret } from '../../core/index.js';
import { matches } from '../matches.js';
import { OPEN_KEYS } from './names.js';

const HEX = /(?<![A-Za-z\d])(?:0x)?([\da-f]{64,130}(?![A-Za-z\d])|[\da-f]{16,129}(?=…))/gi;
const REACH = 160;

const KEY_NAME = [
  String.raw`(?:priv(?:ate)?|secret|signing)[\s_.-]{0,2}key|(?:clave|chave) privada|clé privée|privater schlüssel|私钥|秘密鍵`,
  String.raw`(?:deployer|wallet|signer|account|owner|admin|master|operator|relayer|eth|evm|metamask)(?:'s)?[\s_-]?(?:keys?|pk)(?![a-z])`,
  // What takes a key in ethers, web3, HotPocket's client, Foundry and Hardhat's config.
  String.raw`(?:Wallet|fromPrivate|fromKey|wallet\.add|generateKeys|vm\.(?:addr|sign|startBroadcast))(?=\()`,
  String.raw`accounts(?=\\*["']?\s*[:=]\s*\[)`,
].join('|');
const LABEL = new RegExp(KEY_NAME, 'gi');
const RIGHT_BEFORE = String.raw`(?:[_-]?(?:hex|\d+))?(?: is)?[\s"'\x60\\:=[(]{1,24}(?:Buffer\.from\(["'])?$`;
/** These have other meanings too, so they count only right before the value. */
const WEAK_LABEL = new RegExp(
  String.raw`(?:secrets?|seed|(?<![a-z])(?:pk|sk|pkey|priv|sign with|import (?:\w+ )?wallet)|(?<![a-z"']|(?:${OPEN_KEYS})[\s_-])key)${RIGHT_BEFORE}`,
  'i',
);
/** `ed` and 64 digits is a public key, unless it is plainly given as a Xahau private one. */
const PRIVATE_LABEL = new RegExp(
  String.raw`(?:priv(?:ate)?|secret)(?:[\s_-]?key)?${RIGHT_BEFORE}`,
  'i',
);
/** As in "the private key of address 0x…:", and in ethers' `argument="privateKey", value=`. */
const FILLER = /(?:address )?0x[\da-f]{40}|\bvalue\b/gi;
const LABEL_AFTER =
  /^["'`]?[ \t,;]*(?:(?:is|was|as|that's|that is|<-+|\/\/|#|\(|-)[ \t]*)(?:[a-z']+ ){0,3}(?:priv(?:ate)?|secret)[ _-]?key/i;
/** Words that stand nearer to the value than the label does, and say that it is something else. */
const OTHER_THING =
  /hash|digest|(?<![a-z])(?:tx|txn|txid|id|lcl|sha\d*)(?![a-z])|transaction|receipt|pub|address|signature|block|ledger|topic|salt|slot|root|commit/i;
const NEXT_ASSIGNMENT = /[,;\n}][^]*?[a-z]["']?\s*[:=(]/i;
const NEXT_IN_LIST = /^[\s"'`\\,;()[\]\d.:*-]*(?:(?:and|or) )?$/;
const MAX_WORDS_BETWEEN = 8;

/** An EVM key has the form of a transaction's hash, so only the words beside it can tell. */
function isLabelled(before: string, digits: string, after: string): boolean {
  const label = matches(before, LABEL).at(-1);
  if (label) {
    const between = before.slice(label.index + label[0].length).replace(FILLER, '');
    const isNear = (between.match(/[a-z]+/gi)?.length ?? 0) <= MAX_WORDS_BETWEEN;
    if (isNear && !OTHER_THING.test(between) && !NEXT_ASSIGNMENT.test(between)) return true;
  }
  // The keys of a Hook's state and parameters are padded with zeros.
  return (WEAK_LABEL.test(before) && !/0{12}/.test(digits)) || LABEL_AFTER.test(after);
}

export function* hexKeys(text: string): Iterable<Secret> {
  let previous = { end: 0, isKey: false };
  for (const { 0: found, 1: digits = '', index: start } of matches(text, HEX)) {
    const end = start + found.length;
    const before = text.slice(Math.max(previous.end, start - REACH), start);
    // A HotPocket key is `ed`, 32 secret bytes and the 32 of the public key, which is `ed` and those.
    const isEd = /^ed/i.test(found) && digits.length !== 64;
    const isCut = text[end] === '…';
    const isHotPocket = isEd && (isCut ? digits.length !== 66 : digits.length === 130);
    const isPublic = isEd && digits.length === 66 && !PRIVATE_LABEL.test(before);
    const isKey =
      isHotPocket ||
      (!isPublic &&
        !/^(?:0+|f+)$/i.test(digits) &&
        ((previous.isKey && start - previous.end < REACH && NEXT_IN_LIST.test(before)) ||
          isLabelled(before, digits, text.slice(end, end + REACH))));
    previous = { end, isKey };
    if (isKey)
      yield { kind: isHotPocket ? 'a HotPocket private key' : 'a private key', start, end };
  }
}

// Between lines: the quotes of a joined string, or the marks of a comment.
const BREAK = String.raw`(?:[\s"'\x60+,*#]|// ){1,40}`;
const BASE64 = String.raw`[A-Za-z\d+/=]`;
// The end line is not asked for, as a log or a snippet may have lost it.
const PEM = new RegExp(
  String.raw`-----BEGIN [A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)?-----(?:\s{1,20}[\w-]{1,20}: .{1,80}(?=\s)){0,4}(?:${BREAK})?` +
    String.raw`(${BASE64}{16,8000}(?:${BREAK}(?:${BASE64}{16,80}|${BASE64}{1,15}(?=${BREAK}-----END))){0,400})`,
  'dg',
);

export function* pemKeys(text: string): Iterable<Secret> {
  for (const { indices } of matches(text, PEM)) {
    const [start = 0, end = 0] = indices?.[1] ?? [];
    yield { kind: 'a PEM private key', start, end };
  }
}
