import { readAnswer } from '../answer.js';
import type { Engine, Mind, Turn } from '../engine.js';
import type { ToolCall, ToolOutcome } from '../protocol.js';
import { Clause } from './clause.js';
import { threadFor, type Thread } from './follow-up.js';
import { planNamedTool } from './named-tool.js';
import { namedNetworks } from './networks.js';
import { say, type Memory, type Plan, type Slots } from './plan.js';
import { PLANNERS } from './planners.js';
import { isRelevant } from './relevance.js';
import { OVERVIEW } from './requests/help.js';
import { splitRequests } from './split.js';
import type { Request } from './topics.js';

const MAX_REQUESTS = 8;
/** Words are compared in pairs, so a long text is read by its opening alone. */
const MAX_TOKENS = 200;

/** The parameter that a tool's own question asks for, by its error code. */
const ASKED_BY: Record<string, keyof Slots> = {
  AMBIGUOUS_NETWORK: 'networks',
  UNKNOWN_NETWORK: 'networks',
  AMBIGUOUS_CONTRACT: 'contract',
  AMBIGUOUS_FUNCTION: 'functionName',
  AMBIGUOUS_COIN: 'coins',
  AMBIGUOUS_TOKEN: 'asset',
  MISSING_ARGUMENTS: 'args',
};

function planFragment(clause: Clause): Plan {
  if (clause.has('thanks')) return say('You are welcome.');
  if (clause.first('address', 'ens'))
    return say('What about that address: its balance, its transactions, or a transfer to it?');
  if (namedNetworks(clause).length > 0)
    return say('What do you want there: your balance, the gas price, or your transactions?');
  if (clause.coins.length > 0) return say('Do you want its price, or your balance?');
  if (clause.currencies.length > 0) return say('The price of which coin?');
  return say(
    clause.has('greeting', 'app', 'you', 'current')
      ? OVERVIEW
      : `I did not catch what you want. ${OVERVIEW}`,
  );
}

/** Reads the common requests by their words. Where it is in doubt, it asks. */
class Interpreter implements Mind {
  private readonly memory: Memory = { listed: [] };
  private thread: Thread | undefined;

  async isRelevant({ message, tools }: Turn): Promise<boolean> {
    if (readAnswer(message) || planNamedTool(message, tools)) return true;
    const { clause, requests } = this.read(message);
    const [request] = requests as [Request];
    const picksListed = this.thread?.topic === 'contracts' && clause.hasWord('one');
    const isOpen = this.thread?.awaiting || this.thread?.topic === 'send' || picksListed;
    const isAnswer = isOpen && threadFor(request, this.thread, this.known);
    if (isAnswer && !clause.has('everyday', 'prose', 'manipulation')) return true;
    return isRelevant(clause, requests, this.known);
  }

  async respond(turn: Turn): Promise<void> {
    const answer = readAnswer(turn.message);
    if (answer === 'no') this.thread = undefined;
    if (answer)
      return turn.say(
        answer === 'no' ? 'All right.' : 'There is nothing to confirm. What would you like to do?',
      );
    const named = planNamedTool(turn.message, turn.tools);
    if (named) {
      this.thread = undefined;
      return void (await this.carryOut(named, turn));
    }
    const { clause, requests } = this.read(turn.message);
    if (requests.length > MAX_REQUESTS)
      return turn.say(`Please ask for at most ${MAX_REQUESTS} things at a time.`);
    const shared = namedNetworks(clause);
    for (const request of requests) {
      // "My balance and the gas on Base" names its network once.
      const networks =
        requests.length > 1 && shared.length === 1 && request.topic !== 'send' ? shared : undefined;
      if (!(await this.carryOut(this.plan(request, turn, networks), turn))) return;
    }
  }

  witness(_label: string, { args }: ToolCall, { output }: ToolOutcome): void {
    const { memory } = this;
    if (Array.isArray(output?.contracts) && 'count' in output)
      memory.listed = output.contracts as Memory['listed'];
    const name = output?.bytecode
      ? output.contractName
      : (args.contractAddress ?? args.contractName);
    if (output && typeof name === 'string') memory.contract = name;
    if (output?.files && typeof output.template === 'string') memory.template = output.template;
    if (typeof output?.networkName === 'string') memory.network = output.networkName;
  }

  overhear(message: string): void {
    this.thread = undefined;
    this.memory.hash = /0x[\da-f]{64}/i.exec(message)?.[0] ?? this.memory.hash;
  }

  private get known(): string[] {
    const { listed, contract } = this.memory;
    return [...listed.map(({ contractName }) => contractName), ...(contract ? [contract] : [])];
  }

  private read(message: string): { clause: Clause; requests: Request[] } {
    const clause = new Clause(message).slice(0, MAX_TOKENS);
    return { clause, requests: splitRequests(clause, this.known) };
  }

  private plan(request: Request, turn: Turn, networks?: string[]): Plan {
    const { memory, known } = this;
    const thread = threadFor(request, this.thread, known);
    const topic = thread?.topic ?? request.topic;
    if (topic === undefined) return planFragment(request.clause);
    const earlier = thread?.slots ?? { networks };
    const context = { ...turn.situation(), memory, known, earlier, awaiting: thread?.awaiting };
    const plan = PLANNERS[topic](request.clause, context);
    const { slots = {}, awaiting } = plan;
    this.thread = { topic, slots, awaiting };
    memory.network = slots.networks?.at(-1) ?? memory.network;
    memory.address = slots.address ?? memory.address;
    memory.coins = slots.coins ?? memory.coins;
    memory.hash = slots.hash ?? memory.hash;
    memory.contract = slots.contract ?? memory.contract;
    return plan;
  }

  /** False if the plan ended in a question, which must be answered before anything else. */
  private async carryOut({ steps, awaiting }: Plan, turn: Turn): Promise<boolean> {
    for (const step of steps) {
      if ('say' in step) turn.say(`${step.say}\n`);
      else if ('upload' in step) turn.openUpload(step.upload);
      else {
        const outcome = await ('call' in step
          ? turn.callTool(step.call)
          : turn.offerNetwork(step.switchTo));
        if ('call' in step) this.witness('', step.call, outcome);
        const slot = ASKED_BY[outcome.error?.code ?? ''];
        const asked = slot === 'args' && 'call' in step && step.call.args.token ? 'asset' : slot;
        if (asked && this.thread) this.thread.awaiting = asked;
        if (asked) return false;
      }
    }
    return awaiting === undefined;
  }
}

export const builtInEngine: Engine = {
  info: { kind: 'built-in' },
  startConversation: () => new Interpreter(),
};
