import { codeTakenBy } from '../conversation/defaults.js';
import { isOpenToGuests } from '../conversation/guests.js';
import type { Mind, Turn } from '../engine.js';
import { isFiller } from '../language/tokens.js';
import type { Draft } from './draft.js';
import { without, type Thread } from './follow-up.js';
import { readingsOf, type Reading } from './reading.js';

const QUESTIONS: Record<string, string | undefined> = {
  amount: 'How much do you want to send?',
  to: 'Which address should receive it?',
  networkName: 'On which network?',
  contractName: 'Which contract? Give its name or address.',
  functionName: 'Which function do you want to call?',
  functionArgs: 'What are the arguments? List them in order, or say "none".',
  evr_per_moment: 'What is the rate, in EVR an hour for one node?',
  moments: 'For how long? A bare number is hours.',
  nodes: 'How many nodes?',
  urls: "What are the nodes' URLs? Give each as wss://host:port.",
  tenant: "What is the tenant's address? It starts with r.",
  extend_to: 'Until which date? Write it as YYYY-MM-DD.',
};

/** Each run of neighbouring tokens, in quotes. */
function quoteUnread({ draft, unread }: Reading): string {
  const runs: [number, number][] = [];
  for (const token of unread) {
    const [, last = 0] = runs.at(-1) ?? [];
    const gap = draft.tokens.filter(({ start }) => start >= last && start < token.start);
    const joined =
      gap.length < 3 && gap.every((each) => each.kind === 'word' && isFiller(each))
        ? runs.pop()
        : undefined;
    runs.push([joined?.[0] ?? token.start, token.end]);
  }
  return runs.map((run) => `"${draft.context.message.slice(...run)}"`).join(', ');
}

function showForm(reading: Reading, turn: Turn): void {
  const { draft, calls, unread, missing } = reading;
  const [name] = missing;
  const text = [
    unread.length > 0 && `I could not use ${quoteUnread(reading)}, so I have run nothing.`,
    ...draft.doubts.values(),
    ...draft.checks,
    name ? (QUESTIONS[name] ?? `Which ${name.replaceAll('_', ' ')}?`) : 'Is this what you mean?',
  ].filter(Boolean);
  // The form's own help would be wrong: it says that a moment is an hour.
  if (missing.includes('moments') && Number(calls[0]?.moment_minutes) > 60)
    return turn.ask(text.join(' '), []);
  for (const args of calls)
    turn.showForm(
      { name: draft.tool.name, args, subject: draft.subject?.label },
      text.join(' '),
      missing,
    );
}

function openUpload({ tool, subject }: Draft, turn: Turn): void {
  const isProject = codeTakenBy(tool) === 'project';
  const how = isProject
    ? "Choose the contract's files, paste its code, or ask me to generate one."
    : 'Choose the .sol file.';
  turn.say(
    subject
      ? `Fill in the constructor of ${subject.label}.\n`
      : `I do not have that code. ${how}\n`,
  );
  turn.openUpload(
    tool.name === 'deploySC' ? 'deploy' : isProject ? 'check' : 'audit',
    subject?.label,
  );
}

/** Gives true if the request needs no tool, or cannot have one yet. */
async function answerOnThePage(
  { draft, calls: [args], missing }: Reading,
  turn: Turn,
): Promise<boolean> {
  const { tool, subject, choices = [], context } = draft;
  const { wallet } = context;
  const needsWallet =
    !isOpenToGuests(tool) || draft.field('to') || /^(switch|whichNetwork)$/.test(tool.name);
  if (!wallet && needsWallet)
    turn.say('Connect a wallet and sign in to do that. Evernode work needs none.\n');
  else if (tool.name === 'whichNetwork')
    turn.say(
      `Your wallet is on ${wallet?.network ?? 'an unknown network'} (chain ${wallet?.chainId}).\n`,
    );
  else if (tool.name === 'switch' && missing.length > 0) turn.say('To which network?\n');
  else if (tool.name === 'switch') await turn.offerNetwork(String(args?.networkName));
  else if (choices.length > 0)
    turn.ask(
      'Which one do you mean?',
      choices.map(({ label }) => label),
    );
  else if (tool.name === 'download' && subject) turn.download(subject.label);
  else if (tool.name === 'download') turn.say('There is no such code to download.\n');
  else if (codeTakenBy(tool) && (!subject || tool.name === 'deploySC')) openUpload(draft, turn);
  else return false;
  return true;
}

/** The field that a tool's own question asks for, as AMBIGUOUS_NETWORK does for `networkName`. */
function askedBy(code: string, draft: Draft): string | undefined {
  if (code === 'MISSING_ARGUMENTS') return draft.field('token', 'functionArgs');
  const noun = /^AMBIGUOUS_(\w+)|^UNKNOWN_(NETWORK)/.exec(code)?.findLast(Boolean)?.toLowerCase();
  return noun && draft.field(noun, `${noun}Name`, noun.replace('coin', 'crypto'));
}

export async function carryOut(reading: Reading, turn: Turn, mind: Mind): Promise<Thread> {
  const { draft, calls, unread, missing } = reading;
  const { name, annotations } = draft.tool;
  const subject = draft.subject?.label;
  const thread = { name, args: calls[0] ?? {}, subject, asked: missing, isOpen: true };
  if (await answerOnThePage(reading, turn))
    return { ...thread, isOpen: !!draft.choices?.length || missing.length > 0 };
  if (
    unread.length + missing.length + draft.checks.length > 0 ||
    (annotations?.destructiveHint === true && !subject)
  ) {
    showForm(reading, turn);
    return thread;
  }
  const names = name === 'check_determinism' ? [name, 'check_contract_api'] : [name];
  for (const call of calls.flatMap((args) =>
    names.map((each) => ({ name: each, args, subject })),
  )) {
    const outcome = await turn.callTool(call);
    mind.witness('', call, outcome);
    const asked = askedBy(outcome.error?.code ?? '', draft);
    if (asked) return { ...thread, args: without(call.args, asked), asked: [asked] };
    // Writing Solidity needs a model, and a HotPocket template of the same idea does not.
    const others =
      outcome.error?.code === 'NO_MODEL' ? readingsOf(draft.tokens, draft.context) : [];
    const template = others.find((each) => each.draft.values.has('template'));
    if (template) showForm(template, turn);
  }
  return { ...thread, isOpen: false };
}
