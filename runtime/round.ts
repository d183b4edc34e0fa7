// One round: load, count the reports, answer each input, save. It reads no clock, network or key,
// so the state is a function of the agreed inputs.
import { checkApp, commandsOf, witnessesOf, type App } from './app.js';
import { loadConfig } from './config.js';
import type { Command, NodeKeys } from './contract.js';
import { answerAll, refusalReply, type Reply } from './dispatch.js';
import { parseRequest, type Input } from './request.js';
import { Session, type Facts } from './session.js';
import { Disk } from './storage/disk.js';
import { countOn, loadCount } from './storage/document.js';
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
  const last = loadCount((file) => disk.read(file)?.toString());
  const { ledger, offset } =
    ctx.lclSeqNo === undefined ? last : countOn(last, Number(ctx.lclSeqNo));
  return {
    config: loadConfig(app),
    ledger,
    ledgerOffset: offset,
    ledgerHash: ctx.lclHash ?? '',
    timestamp: ctx.timestamp ?? 0,
    unl: (ctx.unl?.list() ?? []).map((node) => node.publicKey).sort(),
    contractId: ctx.contractId ?? '',
    hasSettlement: hooks.some((hook) => hook.settlesMoney),
  };
}

function commandsForReads(app: App, { publicKey, privateKey }: NodeKeys): Record<string, Command> {
  const commands: Record<string, Command> = commandsOf(app);
  const node = { publicKey, privateKey };
  for (const hook of app.hooks ?? []) {
    for (const [name, query] of Object.entries(hook.queries ?? {})) {
      commands[name] = { readOnly: true, run: (call) => query({ ...call, node }) };
    }
  }
  return commands;
}

/** Gives the inputs that are users', and not reports. */
function begin(app: App, session: Session, inputs: Input[]): Input[] {
  const fromUsers = countReports(session, witnessesOf(app), inputs);
  for (const { beforeInputs } of [...(app.hooks ?? []), app.contract]) {
    if (beforeInputs) session.attemptOrLog('beforeInputs', beforeInputs);
  }
  return fromUsers;
}

function finish({ contract, hooks = [] }: App, session: Session): void {
  for (const { afterInputs } of [contract, ...hooks.toReversed()]) {
    if (afterInputs) session.attemptOrLog('afterInputs', afterInputs);
  }
  session.save();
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
    const isReadRequest = ctx.readonly;
    const commands = isReadRequest ? commandsForReads(app, ctx) : commandsOf(app);
    const desk = { session, commands, fallback: app.contract.fallback, isReadRequest };
    const fromUsers = isReadRequest ? inputs : begin(app, session, inputs);
    const replies = answerAll(desk, fromUsers.map(parseRequest));
    if (isReadRequest) return { replies };
    finish(app, session);
    return { replies, saved: session };
  } catch (failure) {
    const replies = inputs
      .map(parseRequest)
      .map((request) => ({ caller: request.caller, reply: refusalReply(request, failure) }));
    return { replies, failure };
  }
}
