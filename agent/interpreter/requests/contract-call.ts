import { readAmount, type Amount } from '../amounts.js';
import { parseCall, takesArguments, type CallSyntax } from '../call-syntax.js';
import { Clause } from '../clause.js';
import { contractArguments, findContract, pickListed } from '../contracts.js';
import { familyPayingIn, namedNetworks } from '../networks.js';
import { ask, call, onNetworks, orEarlier, say } from '../plan.js';
import type { Context, Planner, Slots } from '../plan.js';
import { is, isIdentifier, type Token } from '../tokens.js';

const JSON_PIECES = /"(?:[^"\\]|\\.)*"|[“']([^”']*)[”']|([^\s,[\]]+)/g;

/** Bare numbers become strings first, so that a uint256 loses no digit. */
function readList(text: string): unknown[] | undefined {
  const quoted = text.replace(JSON_PIECES, (piece, inQuotes?: string, bare?: string) =>
    /^(true|false|")/.test(piece) ? piece : JSON.stringify(inQuotes ?? bare),
  );
  try {
    return JSON.parse(quoted) as unknown[];
  } catch {
    return undefined;
  }
}

const WAITING =
  'I have prepared nothing yet. Answer when you are ready, or say "list my contracts" or "describe it" to look it up.';
const SHORTENED = 'An address there is shortened: one has 40 hex digits after 0x.';
const isShortened = (value: unknown): boolean => /^0x\w*(\.\.|…)/.test(String(value));

const isPayment = (clause: Clause, number: Token): boolean => {
  const unit = clause.beside(number, 1);
  return !!familyPayingIn(unit?.coin) || /^g?wei$/.test(unit?.word ?? '');
};

function readPayment(clause: Clause): Partial<Amount> {
  const [number, ...others] = clause.all('number').filter((each) => isPayment(clause, each));
  if (others.length > 0) return { doubt: 'I see more than one amount to send.' };
  return number ? readAmount(clause, number) : {};
}

function readArguments(
  clause: Clause,
  rest: readonly Token[],
  context: Context,
): unknown[] | undefined {
  const list = clause.first('list');
  if (list) return readList(list.raw);
  if (clause.has('none') || /\(\s*\)/.test(clause.text)) return [];
  const wordsFrom = context.awaiting === 'args' ? -1 : rest.findIndex((token) => is(token, 'with'));
  const takesWords = wordsFrom >= 0 || context.awaiting === 'args';
  const values = rest.flatMap((token, index): unknown[] => {
    // In a list of arguments, "1,2" is two numbers.
    if (token.kind === 'number') return isPayment(clause, token) ? [] : token.raw.split(',');
    if (token.kind === 'mark') return [];
    if (token.kind !== 'word') return [token.raw];
    if (token.word === 'true' || token.word === 'false') return [token.word === 'true'];
    const isMine = is(token, 'address', 'wallet') && rest[index - 1]?.word === 'my';
    return isMine && context.wallet ? [context.wallet.account] : [];
  });
  const [word, ...more] = rest.slice(wordsFrom + 1).filter(({ kind }) => kind === 'word');
  const isOneWord = takesWords && word && more.length === 0 && !word.coin && !word.family;
  return orEarlier(values, isOneWord && !readPayment(clause).amount ? [word.raw] : undefined);
}

/** An answer to a question is the value alone, with no "call … on …" around it. */
function parse(clause: Clause, { awaiting, known }: Context): CallSyntax {
  if (clause.has('call') || awaiting === undefined || awaiting === 'functionName')
    return parseCall(clause, known);
  const lone = clause.all('word').length === 1 ? clause.first('word') : undefined;
  const named = awaiting === 'contract' ? (findContract(clause, known) ?? lone) : undefined;
  // "Args: […]" and "to 0x…" give arguments, whatever was asked for.
  const isArgument = named && (is(named, 'with') || is(clause.beside(named, -1), 'to'));
  const contract = isArgument ? undefined : named;
  return { contract, rest: clause.without([contract]).tokens.slice() };
}

/** Arguments in brackets straight after the function are read as one list. */
const withListedArguments = (clause: Clause): Clause => {
  const text = clause.text.replace(/(?<=\w)\((.+)\)/s, '() [$1]');
  return text === clause.text ? clause : new Clause(text);
};

/** Asked for a function, "vote with 1" means "call vote with 1". Other chatter names none. */
function asOrder(answer: Clause): Clause {
  const words = answer.all('word');
  const namesOne =
    words.length === 1 ||
    answer.has('functions') ||
    is(words[1], 'with', 'on') ||
    /\w\(/.test(answer.text) ||
    words.some(isIdentifier);
  return namesOne && !answer.has('call') ? new Clause(`call ${answer.text}`) : answer;
}

const isNoAnswer = (clause: Clause): boolean =>
  !clause.first('quoted', 'list', 'address') &&
  !clause.has('call') &&
  (clause.has('unsure') || clause.text.includes('?'));

export const planContractCall: Planner = (given, context) => {
  if (given.slice(0, given.indexOf('call') + 1).forbids)
    return say('All right, I will not call it.');
  const { earlier, memory, awaiting } = context;
  if (awaiting && isNoAnswer(given)) return ask(awaiting, WAITING, earlier);
  const clause = withListedArguments(awaiting === 'functionName' ? asOrder(given) : given);
  const syntax = parse(clause, context);
  const rest = clause.without([syntax.functionName, syntax.contract]);
  const payment = readPayment(clause);
  const listed = syntax.contract ? undefined : pickListed(clause, memory.listed);
  const slots: Slots = {
    contract:
      syntax.contract?.raw ?? listed?.contractAddress ?? earlier.contract ?? memory.contract,
    functionName: syntax.functionName?.raw.replace('()', '') ?? earlier.functionName,
    args: readArguments(clause, syntax.rest, context) ?? earlier.args,
    amount: payment.amount ?? earlier.amount,
    networks: orEarlier(namedNetworks(rest), listed ? [listed.networkName] : earlier.networks),
  };
  const { contract, functionName, args, amount } = slots;
  if (payment.doubt) return ask('amount', `${payment.doubt} How much should the call send?`, slots);
  if (!functionName) return ask('functionName', 'Which function do you want to call?', slots);
  if (!contract)
    return ask(
      'contract',
      `On which contract is ${functionName}? Give its name or address.`,
      slots,
    );
  if (isShortened(contract))
    return ask('contract', `${SHORTENED} What is the contract's whole address?`, {
      ...slots,
      contract: undefined,
    });
  if (args?.some(isShortened))
    return ask('args', `${SHORTENED} What are the arguments, in full?`, {
      ...slots,
      args: undefined,
    });
  const wantsArguments =
    clause.first('list') ||
    takesArguments(functionName) ||
    (clause.hasWord('interact') && !clause.hasWord('call') && !amount);
  if (!args && wantsArguments) {
    return ask(
      'args',
      `What are the arguments of ${functionName}? List them in order, or say "none".`,
      slots,
    );
  }
  return onNetworks(rest, context, slots, (networkName) => [
    call('prepareContractInteraction', {
      ...contractArguments(contract),
      functionName,
      functionArgs: args && JSON.stringify(args),
      valueEth: amount,
      networkName,
    }),
  ]);
};
