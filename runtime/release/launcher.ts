// The part of a deployment that never changes. In each round it answers its own commands, has the
// running code serve the rest, and only then tries a switch: so a bad bundle costs no input.
import { OVERRIDE_FILE } from '../config.js';
import { refusalReply, type Reply } from '../dispatch.js';
import { Halt } from '../errors.js';
import { parseRequest, type Input, type UserRequest } from '../request.js';
import type { RoundContext } from '../round.js';
import { isCode, sha256, unpack } from './bundle.js';
import { answerAll, isLaunchers } from './commands.js';
import { seal } from './files.js';
import { load } from './load.js';
import type { Policy } from './policy.js';
import type { Program, Served } from './program.js';
import { FOLDER, Shelf, type Proposal, type Release } from './record.js';
import { isCheck, rehearse } from './rehearse.js';
import { dropSnapshot } from './snapshot.js';
import { switchTo } from './switch.js';

/** It serves in the place of code that cannot be started. */
function refusing(failure: unknown): Pick<Program, 'serve'> {
  const refuse = (input: Input): Reply => ({
    caller: input.caller,
    reply: refusalReply(parseRequest(input), failure),
  });
  return { serve: async (_, inputs) => ({ replies: inputs.map(refuse), failure }) };
}

/** There is no way back from here: the old code may not read the state any more. */
function start(shelf: Shelf, { number, hash }: Release): Pick<Program, 'serve'> {
  try {
    const bundle = shelf.bundle(number);
    const program = bundle && sha256(bundle) === hash ? load(unpack(bundle)) : undefined;
    if (program) return program;
  } catch (error) {
    console.error(error);
  }
  const reason = `Release ${number} no longer starts. The upgrade keys can replace it.`;
  return refusing(new Halt('bad-release', reason));
}

export class Launcher {
  /** The inputs that are the contract's. */
  readonly inputs: Input[] = [];
  private readonly requests: UserRequest[] = [];
  private readonly deployed: Program;
  private readonly deployedPolicy: Policy | undefined;
  private readonly ctx: RoundContext;
  /** Without keys it is never opened, so no file can stand in for the deployed code. */
  private shelf: Shelf | undefined;
  private failure: unknown;

  constructor(deployed: Program, policy: Policy | undefined, ctx: RoundContext, inputs: Input[]) {
    this.deployed = deployed;
    this.deployedPolicy = policy;
    this.ctx = ctx;
    for (const input of inputs) {
      const request = input.bytes.includes('"release.') ? parseRequest(input) : undefined;
      if (request && (isLaunchers(request) || isCheck(request, ctx))) this.requests.push(request);
      else this.inputs.push(input);
    }
  }

  /** Answers the launcher's commands, and saves what they did. */
  async begin(): Promise<Reply[]> {
    const { ctx, requests } = this;
    try {
      const shelf = this.deployedPolicy && new Shelf(ctx.readonly);
      if (!ctx.readonly) shelf?.enter(ctx.contractId, Number(ctx.lclSeqNo));
      const { running, snapshot } = shelf?.record ?? {};
      if (shelf && Number(snapshot?.expiresAt) <= Number(ctx.lclSeqNo)) dropSnapshot(shelf);
      const policy = running ? running.policy || undefined : this.deployedPolicy;
      const check = running ? undefined : requests.find((request) => isCheck(request, ctx));
      const others = requests.filter((request) => request !== check);
      const replies = answerAll(others, shelf, policy, ctx);
      if (!ctx.readonly) shelf?.save();
      this.shelf = shelf;
      return check ? [await rehearse(this.deployed, check, ctx), ...replies] : replies;
    } catch (failure) {
      this.failure = failure;
      return requests.map((each) => ({ caller: each.caller, reply: refusalReply(each, failure) }));
    }
  }

  /** The code that serves this round. */
  async open(): Promise<Pick<Program, 'serve'>> {
    const { shelf, ctx, failure } = this;
    if (failure) return refusing(failure);
    if (shelf && !ctx.readonly) {
      // Code that ends the process in every round must still be replaceable.
      const overdue = shelf.record.proposals.find(({ isDue }) => isDue);
      if (overdue) await switchTo(shelf, overdue, ctx);
      const due = this.due();
      if (due) due.isDue = true;
      if (due) shelf.save();
    }
    return shelf?.record.running ? start(shelf, shelf.record.running) : this.deployed;
  }

  /** Gives a function that undoes what has been written over the code or the record since. */
  seal(): (() => void) | undefined {
    const { shelf, ctx } = this;
    if (!shelf || ctx.readonly) return undefined;
    const code = shelf.record.shipped.map(([name]) => name).filter(isCode);
    return seal(FOLDER, [...code, OVERRIDE_FILE]);
  }

  /** After the replies. True if a switch was tried, after which the old code must do no more. */
  async end({ keepsUsersIn }: Served): Promise<boolean> {
    const { shelf, ctx } = this;
    if (!shelf || ctx.readonly) return false;
    const waiting = shelf.record.proposals.filter(({ switchLedger }) => switchLedger);
    if (waiting.length > 0 && keepsUsersIn?.()) {
      for (const proposal of waiting) {
        proposal.switchLedger = Number(proposal.switchLedger) + 1;
        proposal.isDue = undefined;
      }
      shelf.save();
      return false;
    }
    const due = this.due();
    if (due) await switchTo(shelf, due, ctx);
    return due !== undefined;
  }

  private due(): Proposal | undefined {
    const ledger = Number(this.ctx.lclSeqNo);
    return this.shelf?.record.proposals.find(({ switchLedger }) => Number(switchLedger) <= ledger);
  }
}

export function openLauncher(...parts: ConstructorParameters<typeof Launcher>): Launcher {
  return new Launcher(...parts);
}
