import { plainName } from '../../../core/text.js';
import { codeTakenBy } from '../../conversation/defaults.js';
import { has, is, textOf, type Token } from '../../language/tokens.js';
import type { Subject } from '../../protocol.js';
import type { Draft } from '../draft.js';

const ORDINALS = [/^(first|1st)$/, /^(second|2nd)$/, /^(third|3rd)$/];

const answersTo = ({ names }: Subject, token: Token): boolean =>
  names.some((name) => plainName(name) === plainName(textOf(token)));

/** What the last reply to show anything has shown. */
const lastShown = (subjects: readonly Subject[]): Subject[] =>
  subjects.filter(({ shownAt }) => shownAt === subjects.at(-1)?.shownAt);

/** Those of a kind that the message can mean: by name, by place, as "it", or any. */
function candidates(draft: Draft, ...kinds: Subject['kind'][]): Subject[] {
  const { subjects } = draft.context;
  const all = subjects.filter(({ kind }) => kinds.includes(kind));
  const chosen = all.filter(({ label }) => label === draft.context.message);
  if (chosen.length > 0) draft.use(...draft.tokens);
  if (chosen.length > 0) return chosen;
  const names = draft.free((token) => subjects.some((subject) => answersTo(subject, token)));
  const named = all.filter(
    (subject) => names.length > 0 && names.every((token) => answersTo(subject, token)),
  );
  if (named.length > 0) draft.use(...names);
  if (names.length > 0) return named;
  const row = kinds.includes('deployed') ? lastShown(all) : all;
  for (const token of draft.free()) {
    const picked = is(token, 'last')
      ? row.at(-1)
      : row[ORDINALS.findIndex((each) => each.test(token.word))];
    if (!picked) continue;
    draft.use(token);
    return [picked];
  }
  if (draft.context.subject) return all.filter(({ label }) => label === draft.context.subject);
  const latest = lastShown(subjects);
  const meansLatest = has(draft.tokens, 'it') || draft.tool.name === 'download';
  if (!meansLatest && !latest.some(({ isFresh }) => isFresh)) return all;
  // A deployed contract and its source are one thing to the person.
  return all.filter((subject) =>
    latest.some(
      (each) =>
        each === subject ||
        ([each.kind, subject.kind].sort().join() === 'deployed,solidity' &&
          each.names.some((name) => subject.names.includes(name))),
    ),
  );
}

/** The project or the Solidity file that a tool is to read. */
export function fillCode(draft: Draft): void {
  const taken = codeTakenBy(draft.tool);
  const kinds: Subject['kind'][] = taken ? [taken] : ['project', 'solidity'];
  if (!taken && draft.tool.name !== 'download') return;
  const found = candidates(draft, ...kinds);
  const strangers = draft.free(
    ({ isName, kind: each }) => isName || ['address', 'quoted'].includes(each),
  );
  const wantsAnother = /\b(an?|another|new|other) (\w+ )?(contract|file|project|dapp)\b/i.test(
    draft.text,
  );
  const all = draft.context.subjects.filter(({ kind }) => kinds.includes(kind));
  if (strangers.length > 0 || wantsAnother) draft.choices = [];
  else if (found.length === 1) [draft.subject] = found;
  else draft.choices = found.length > 0 ? found : all;
  if (wantsAnother) draft.use(...draft.free(({ word }) => /^(another|new|other)$/.test(word)));
}

function namesAContract(draft: Draft, token: Token): boolean {
  const [before, after] = [draft.beside(token, -1), draft.beside(token, 1)];
  const isBesideContract = [before, after].some((each) => is(each, 'contract', 'solidity'));
  if (token.kind === 'quoted')
    return isBesideContract || is(before, 'on', 'describe') || before?.word === 'of';
  if (token.kind !== 'word' || token.network || token.isCondition) return false;
  const isCapitalised =
    token.start > 0 && /^\p{Lu}\p{Ll}/u.test(token.raw) && before?.kind !== 'mark';
  const isPlain = !!token.isUnknown || !!token.isOffTopic;
  const isIntroduced =
    isBesideContract ||
    is(before, 'describe') ||
    (draft.context.asked === 'contractName' && draft.tokens.length === 1);
  return (
    !!token.isName ||
    (isBesideContract && /^[A-Z]{2,}$/.test(token.raw) && !token.term) ||
    (isCapitalised &&
      (!!token.term || isIntroduced || is(before, 'on')) &&
      !is(token, 'contract', 'contracts', 'solidity', 'function')) ||
    (isIntroduced &&
      (isPlain || is(token, 'token', 'voting', 'escrow', 'counter', 'lotteri', 'auction', 'nft')))
  );
}

/** The contract on a chain that a tool is to describe or call. */
export function fillDeployed(draft: Draft): void {
  const opening = draft.tokens.findIndex(
    (token, at) =>
      (is(token, 'with', 'parameter') && !draft.follows(token, 'call') && at > 0) ||
      token.raw === '(',
  );
  const isArgument = (token: Token): boolean =>
    draft.isWrite &&
    !draft
      .near(token, -1)
      .slice(0, 2)
      .some((each) => is(each, 'on', 'contract')) &&
    !draft.precedes(token, 'contract') &&
    (draft.context.asked === 'functionArgs' ||
      (draft.follows(token, 'to') && token.kind === 'address') ||
      (opening >= 0 &&
        draft.tokens.indexOf(token) > opening &&
        !/^(in|of)$/.test(draft.beside(token, -1)?.word ?? '')));
  const [name] = draft.free((token) => namesAContract(draft, token) && !isArgument(token));
  const [address] = draft.free(
    (token) => token.kind === 'address' && !isArgument(token) && (!draft.isWrite || !name),
  );
  if (name) draft.take('contractName', textOf(name), name);
  if (address) draft.take('contractAddress', address.raw, address);
  if (draft.get('contractName') ?? draft.get('contractAddress')) return;
  const found = candidates(draft, 'deployed');
  for (const [field, value] of Object.entries((found.length === 1 && found[0]?.place) || {}))
    if (value && !draft.values.has(field)) draft.take(field, value);
  const isLost = has(draft.tokens, 'it') && draft.context.subjects.length > 0 && found.length === 0;
  if (found.length !== 1 && (draft.isWrite || isLost)) draft.doubt('contractName', '');
}
