import { readAnswer } from '../answer.js';
import { readCancellation } from '../conversation/cancellation.js';
import { Subjects } from '../conversation/subjects.js';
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
  /** The right tools, but one or more as a form. This is not counted in `isRight`. */
  isRightForm: boolean;
  wrongWrites: number;
  /** A follow-up to a turn that is not in the files. */
  lostContext: boolean;
}

interface Speaker {
  mind: Mind;
  subjects: Subjects;
}

export interface Scores {
  relevance: Verdict[];
  action: ActionVerdict[];
}

interface Step {
  name: string;
  isForm?: boolean;
}

/** A turn that notes which tools are asked for, and runs none. */
function dryTurn(
  message: string,
  tools: readonly ToolInfo[],
  subjects = new Subjects(),
  steps: Step[] = [],
): Turn {
  subjects.startTurn();
  return {
    message,
    words: message,
    tools,
    signal: new AbortController().signal,
    situation: () => ({ wallet: WALLET, subjects: subjects.list(), hasScenario: false }),
    say: () => undefined,
    ask: () => undefined,
    download: () => undefined,
    openUpload: () => undefined,
    offerNetwork: async () => ({ output: {} }),
    showForm: ({ name }) => void steps.push({ name, isForm: true }),
    async callTool(call) {
      steps.push({ name: call.name });
      subjects.noteOutput(call, {});
      return { output: {} };
    },
  };
}

async function stepsFor(
  { mind, subjects }: Speaker,
  query: string,
  tools: readonly ToolInfo[],
): Promise<Step[]> {
  const answer =
    readAnswer(query) ?? (readCancellation(query)?.isOfATransaction ? 'no' : undefined);
  if (answer) {
    mind.overhear(query, answer === 'yes' ? 'Opening your wallet.' : 'Cancelled.');
    return [{ name: ANSWER_ACTIONS[answer] }];
  }
  const steps: Step[] = [];
  const turn = dryTurn(query, tools, subjects, steps);
  if (await mind.isRelevant(turn)) await mind.respond(turn);
  return steps;
}

const spell = (names: readonly string[]): string => names.join(' / ') || 'null';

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
  const speakers = new Map<string, Speaker>();
  const present = new Set(rows.map(({ row }) => row));
  const verdicts: ActionVerdict[] = [];
  for (const { row, query, conversation, actions } of rows) {
    const speaker = speakers.get(conversation) ?? {
      mind: engine.startConversation(),
      subjects: new Subjects(),
    };
    speakers.set(conversation, speaker);
    const steps = await stepsFor(speaker, query, tools);
    const called = steps.filter(({ isForm }) => !isForm).map(({ name }) => name);
    const expected = spell(actions);
    const got = spell(steps.map(({ name, isForm }) => (isForm ? `a form for ${name}` : name)));
    // Where the label is "reply or ask", a form is the asking.
    const isRight = expected === spell(called) && (actions.length === 0 || expected === got);
    const isRightForm = !isRight && expected === spell(steps.map(({ name }) => name));
    const lostContext = !present.has(row - 1) && (!!readAnswer(query) || FOLLOW_UP.test(query));
    const wrongWrites = countWrongWrites(called, actions);
    verdicts.push({
      row,
      query,
      expected,
      got,
      isRight,
      isRightForm,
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
      !!readAnswer(query) ||
      !!readCancellation(query)?.isOfATransaction ||
      (await engine.startConversation().isRelevant(dryTurn(query, tools)));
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
