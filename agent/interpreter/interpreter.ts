import { readAnswer } from '../answer.js';
import type { Engine, Mind, Turn } from '../engine.js';
import { scan } from '../language/scan.js';
import { has, isTelling, type Token } from '../language/tokens.js';
import type { Json, ToolCall, ToolInfo, ToolOutcome } from '../protocol.js';
import { carryOut } from './carry-out.js';
import { Catalog } from './catalog.js';
import type { Context } from './draft.js';
import { readFollowUp, type Thread } from './follow-up.js';
import { helpFor, OVERVIEW, PAGE_SKILLS } from './help.js';
import { readNamedTool } from './named-tool.js';
import { readingsOf, type Reading } from './reading.js';
import { isOnTopic } from './relevance.js';
import { splitRequests } from './split.js';

const MAX_REQUESTS = 8;
/** A request that is less like any of a tool's own texts gets the form. */
const LIKENESS_TO_ACT = 0.45;

const catalogs = new WeakMap<readonly ToolInfo[], Catalog>();

/** Acts on a message only when it has accounted for all of it. Otherwise it shows a form. */
class Interpreter implements Mind {
  private readonly latest: Json = {};
  private readonly readings = new WeakMap<Turn, Reading[]>();
  private thread: Thread | undefined;

  async isRelevant(turn: Turn): Promise<boolean> {
    const { message, words, tools } = turn;
    if (readAnswer(message) || readNamedTool(message, tools) || words !== message) return true;
    return this.read(turn).some((reading) => reading.draft.context.earlier ?? isOnTopic(reading));
  }

  async respond(turn: Turn): Promise<void> {
    const [answer, named] = [readAnswer(turn.message), readNamedTool(turn.message, turn.tools)];
    if (answer ?? named) this.thread = undefined;
    if (answer === 'no') return turn.say('All right.');
    if (answer) return turn.say('There is nothing to confirm. To run a form, use its button.');
    if (typeof named === 'string') return turn.say(named);
    if (named) return this.witness('', named, await turn.callTool(named));

    const readings = this.read(turn);
    const [first] = readings;
    if (!first) return turn.say(OVERVIEW);
    if (first.draft.tool.name === 'help') return turn.say(helpFor(first.draft));
    if (readings.length > MAX_REQUESTS)
      return turn.say(`Please ask for at most ${MAX_REQUESTS} things at a time.`);
    for (const planned of readings) {
      const reading = planned === first ? first : this.readAgain(planned, turn);
      this.weigh(reading, readings);
      this.thread = await carryOut(reading, turn, this);
      if (turn.signal.aborted) return;
    }
  }

  witness(_label: string, { args }: ToolCall, { output }: ToolOutcome): void {
    this.thread = undefined;
    if (output) Object.assign(this.latest, args, args.to && { address: args.to });
  }

  overhear(message: string): void {
    this.thread = undefined;
    this.latest.hash = /0x[\da-f]{64}/i.exec(message)?.[0] ?? this.latest.hash;
  }

  /** Applies what the other requests of a message say of this one. */
  private weigh({ draft, calls, unread, likeness }: Reading, all: Reading[]): void {
    // "The balance and transactions of 0x… on Base" names its account and its network once.
    for (const name of draft.isWrite || has(draft.tokens, 'my')
      ? ['networkName']
      : ['networkName', 'address']) {
      const [value, other] = new Set(all.flatMap((each) => each.draft.values.get(name) ?? []));
      if (value && !other && draft.field(name) && !draft.doubts.has(name))
        for (const args of calls) args[name] ??= value;
    }
    // What one part leaves unread may be a condition on another.
    if (draft.isWrite && unread.length === 0 && all.some((each) => each.unread.length > 0))
      draft.checks.push('I did not understand all of your message.');
    if (!draft.context.earlier && likeness < LIKENESS_TO_ACT)
      draft.checks.push('I am not sure of this.');
    const coin = draft.tokens.find((token) => token.coin && !token.network)?.coin;
    if (coin ?? !draft.context.earlier) this.latest.coin = coin;
  }

  private start(turn: Turn): [Token[], Context] {
    const { message, words, tools } = turn;
    const catalog = catalogs.get(tools) ?? new Catalog([...tools, ...PAGE_SKILLS]);
    catalogs.set(tools, catalog);
    // Code that comes with no request is there to be checked.
    const text =
      words === message ||
      scan(words, catalog.glossary).some((token) => isTelling(token) && !token.isUnknown)
        ? words
        : 'check it';
    const situation = turn.situation();
    const names = situation.subjects.flatMap((subject) => subject.names);
    const tokens = scan(text, catalog.glossary, names);
    // "Greet", straight after a contract that has such a function. "Transfer 1 ETH" is still a transfer.
    const [verb] = tokens;
    const functions = situation.subjects.at(-1)?.functions ?? [];
    if (verb && functions.includes(verb.word) && !tokens.some(({ coin }) => coin))
      verb.isCall = true;
    return [tokens, { ...situation, catalog, message: text, latest: this.latest }];
  }

  private read(turn: Turn): Reading[] {
    const known = this.readings.get(turn);
    if (known) return known;
    const [tokens, context] = this.start(turn);
    const followUp = this.thread && readFollowUp(this.thread, tokens, context);
    const readings = followUp ? [followUp] : splitRequests(tokens, context);
    this.readings.set(turn, readings);
    return readings;
  }

  /** An earlier request of the message may have made the "it" of this one. */
  private readAgain(planned: Reading, turn: Turn): Reading {
    const [tokens, context] = this.start(turn);
    const own = tokens.filter(({ start }) =>
      planned.draft.tokens.some((each) => each.start === start),
    );
    return readingsOf(own, context)[0] ?? planned;
  }
}

export const builtInEngine: Engine = {
  info: { kind: 'built-in' },
  startConversation: () => new Interpreter(),
};
