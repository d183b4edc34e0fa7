// One round: load, count the reports, answer each input, save. It reads no clock, network or key,
// so the state is a function of the agreed inputs.
import { checkApp, commandsOf, witnessesOf, type App } from './app.js';
import { loadConfig } from './config.js';
import type { Command, NodeKeys } from './contract.js';
import { answerAll, refusalReply, type Reply } from './dispatch.js';
import { parseRequest, type Input } from './request.js';
import { Session, type Facts } from './session.js';
import { Disk } from './storage/disk.js';
import { loadLedger } from './storage/document.js';
import { countReports } from './witness/count.js';

/** The parts of HotPocket's context that a round uses. */
export interface RoundContext extends NodeKeys {
  readonly: boolean;
  contractId?: string;
  lclSeqNo?: number;
  lclHash?: string;
  timestamp?: number;
  unl?: { list(): { publicKey: string }[] };
}

export interface RoundResult {
  replies: Reply[];
  /** Set if the round could not run. The replies then say so. */
  failure?: unknown;
  /** The state, as a consensus round saved it. */
  saved?: Session;
}

function factsOf(app: App, ctx: RoundContext, disk: Disk): Facts {
  const { hooks = [] } = app;
  const lastLedger = loadLedger((file) => disk.read(file)?.toString());
  return {
    config: loadConfig(app),
    ledger: ctx.lclSeqNo ?? lastLedger,
    ledgerHash: ctx.lclHash ?? '',
    timestamp: ctx.timestamp ?? 0,
    unl: (ctx.unl?.list() ?? []).map((node) => node.publicKey).sort(),
    contractId: ctx.contractId ?? '',
    hasSettlement: hooks.some((hook) => hook.settlesMoney),
  };
}

function answerReads(app: App, session: Session, inputs: Input[], node: NodeKeys): Reply[] {
  const commands: Record<string, Command> = commandsOf(app);
  for (const hook of app.hooks ?? []) {
    for (const [name, query] of Object.entries(hook.queries ?? {})) {
      commands[name] = { readOnly: true, run: (call) => query({ ...call, node }) };
    }
  }
  const desk = { session, commands, fallback: app.contract.fallback, isReadRequest: true };
  return answerAll(desk, inputs.map(parseRequest));
}

function decide(app: App, session: Session, inputs: Input[]): Reply[] {
  const { contract, hooks = [] } = app;
  const parts = [...hooks, contract];
  const fromUsers = countReports(session, witnessesOf(app), inputs);
  for (const { beforeInputs } of parts) {
    if (beforeInputs) session.attemptOrLog('beforeInputs', beforeInputs);
  }
  const { fallback } = contract;
  const desk = { session, commands: commandsOf(app), fallback, isReadRequest: false };
  const replies = answerAll(desk, fromUsers.map(parseRequest));
  for (const { afterInputs } of parts.toReversed()) {
    if (afterInputs) session.attemptOrLog('afterInputs', afterInputs);
  }
  session.save();
  return replies;
}

/** An idle ledger does not pay for opening it. */
function mayUseDatabase({ contract, hooks = [] }: App, inputs: Input[]): boolean {
  const runsUnasked = [contract, ...hooks].some(
    (part) => part.beforeInputs ?? part.afterInputs ?? part.witnesses,
  );
  return inputs.length > 0 || runsUnasked || contract.migrations !== undefined;
}

/** Checks the code and its settings, and loads and migrates the state. It writes nothing. */
export async function openSession(
  app: App,
  ctx: RoundContext,
  disk: Disk,
  usesDatabase: boolean,
): Promise<Session> {
  checkApp(app);
  const facts = factsOf(app, ctx, disk);
  const database = usesDatabase
    ? await app.contract.database?.({
        read: (file) => disk.read(file),
        timestamp: ctx.readonly ? undefined : facts.timestamp,
      })
    : undefined;
  return new Session(app.contract, facts, disk, database);
}

/** Gives one reply for each user's input, in order. The state is on disk by then. */
export async function runRound(app: App, ctx: RoundContext, inputs: Input[]): Promise<RoundResult> {
  try {
    const session = await openSession(app, ctx, new Disk(), mayUseDatabase(app, inputs));
    if (ctx.readonly) {
      const node = { publicKey: ctx.publicKey, privateKey: ctx.privateKey };
      return { replies: answerReads(app, session, inputs, node) };
    }
    return { replies: decide(app, session, inputs), saved: session };
  } catch (failure) {
    const replies = inputs
      .map(parseRequest)
      .map((request) => ({ caller: request.caller, reply: refusalReply(request, failure) }));
    return { replies, failure };
  }
}
