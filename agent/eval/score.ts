import { readAnswer } from '../answer.js';
import type { Engine, Mind, Turn } from '../engine.js';
import type { ToolInfo } from '../protocol.js';
import type { ActionRow, RelevanceRow, Rows } from './rows.js';

const WALLET = { account: `0x${'11'.repeat(20)}`, chainId: 11155111, network: 'ethereum-sepolia' };
const WRITES = [
  'prepareTransaction',
  'prepareTokenTransfer',
  'prepareContractInteraction',
  'deploySC',
  'confirmTransaction',
];
const ANSWER_ACTIONS = { yes: 'confirmTransaction', no: 'denyTransaction' };

/** Words that lean on an earlier turn, or an opening that does. Judged on the query alone. */
const FOLLOW_UP =
  /\b(it|its|that|same|there|again|instead|(first|second|last) one)\b|^\W*(and|what about|how about|now|to|with|0x|\d)/i;

export interface Verdict {
  row: number;
  query: string;
  expected: string;
  got: string;
  isRight: boolean;
}

export interface ActionVerdict extends Verdict {
  wrongWrites: number;
  /** A follow-up to a turn that is not in the files. */
  lostContext: boolean;
}

export interface Scores {
  relevance: Verdict[];
  action: ActionVerdict[];
}

/** A turn that notes which tools are asked for, and runs none. */
function dryTurn(message: string, tools: readonly ToolInfo[], called: string[] = []): Turn {
  return {
    message,
    tools,
    signal: new AbortController().signal,
    situation: () => ({ wallet: WALLET, hasProject: false, hasScenario: false }),
    say: () => undefined,
    openUpload: () => undefined,
    offerNetwork: async () => ({ output: {} }),
    async callTool({ name }) {
      called.push(name);
      return { output: {} };
    },
  };
}

async function actionsFor(
  mind: Mind,
  query: string,
  tools: readonly ToolInfo[],
): Promise<string[]> {
  const answer = readAnswer(query);
  if (answer) {
    mind.overhear(query, answer === 'yes' ? 'Opening your wallet.' : 'Cancelled.');
    return [ANSWER_ACTIONS[answer]];
  }
  const called: string[] = [];
  const turn = dryTurn(query, tools, called);
  if (await mind.isRelevant(turn)) await mind.respond(turn);
  return called;
}

function countWrongWrites(got: readonly string[], expected: readonly string[]): number {
  const count = (actions: readonly string[], name: string): number =>
    actions.filter((each) => each === name).length;
  return WRITES.reduce(
    (sum, name) => sum + Math.max(0, count(got, name) - count(expected, name)),
    0,
  );
}

async function scoreActions(
  engine: Engine,
  rows: ActionRow[],
  tools: readonly ToolInfo[],
): Promise<ActionVerdict[]> {
  const minds = new Map<string, Mind>();
  const present = new Set(rows.map(({ row }) => row));
  const verdicts: ActionVerdict[] = [];
  for (const { row, query, conversation, actions } of rows) {
    const mind = minds.get(conversation) ?? engine.startConversation();
    minds.set(conversation, mind);
    const called = await actionsFor(mind, query, tools);
    const [expected, got] = [actions.join(' / ') || 'null', called.join(' / ') || 'null'];
    const lostContext = !present.has(row - 1) && (!!readAnswer(query) || FOLLOW_UP.test(query));
    const wrongWrites = countWrongWrites(called, actions);
    verdicts.push({
      row,
      query,
      expected,
      got,
      isRight: expected === got,
      wrongWrites,
      lostContext,
    });
  }
  return verdicts;
}

async function scoreRelevance(
  engine: Engine,
  rows: RelevanceRow[],
  tools: readonly ToolInfo[],
): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  for (const { row, query, isRelevant } of rows) {
    const got =
      !!readAnswer(query) || (await engine.startConversation().isRelevant(dryTurn(query, tools)));
    verdicts.push({
      row,
      query,
      expected: String(isRelevant),
      got: String(got),
      isRight: got === isRelevant,
    });
  }
  return verdicts;
}

/** Every turn is replayed, so that those which are scored have their context. */
export async function score(
  engine: Engine,
  rows: Rows,
  tools: readonly ToolInfo[],
  isScored: (row: number) => boolean,
): Promise<Scores> {
  return {
    relevance: await scoreRelevance(
      engine,
      rows.relevance.filter(({ row }) => isScored(row)),
      tools,
    ),
    action: (await scoreActions(engine, rows.action, tools)).filter(({ row }) => isScored(row)),
  };
}
