import { requireAdmin } from './config.js';
import type { Command, Contract, Json, Step } from './contract.js';
import { ensure, Halt, Refusal } from './errors.js';
import { check, id, optional, own, readFields, type Shape } from './fields.js';
import { MAX_COPIED_BYTES, MAX_INPUT_BYTES, MAX_INPUTS } from './limits.js';
import { earlierReply, identify, keepReceipt, lookUp, nextSeq } from './receipts.js';
import type { UserRequest } from './request.js';
import type { Session } from './session.js';

export interface Reply {
  caller: string;
  reply: Json;
}

export interface Desk {
  session: Session;
  commands: Record<string, Command>;
  fallback: Contract['fallback'];
  isReadRequest: boolean;
}

const BUILT_IN: Record<string, Command> = {
  whoami: {
    readOnly: true,
    run: ({ caller, config, ledger }) => ({
      publicKey: caller,
      isAdmin: caller === config.admin,
      ledger,
    }),
  },
  'next-seq': { readOnly: true, run: (call) => ({ nextSeq: nextSeq(call, call.caller) }) },
  'reply-to': {
    readOnly: true,
    fields: { seq: optional(id), label: optional(String) },
    run(call, { seq, label }: { seq?: number; label?: string }) {
      check(seq ?? label, 'seq', 'given, or "label" with the requestId');
      return lookUp(call, call.caller, seq, label);
    },
  },
};

function findCommand({ commands, fallback }: Desk, { message, text }: UserRequest): Command {
  const name = typeof message?.cmd === 'string' ? message.cmd : '';
  const command = own(commands, name) ?? own(BUILT_IN, name);
  if (command) return command;
  if (fallback) return { readOnly: true, run: (call) => fallback(call, text) };
  const names = Object.keys({ whoami: true, ...commands, ...BUILT_IN }).join(', ');
  const usage = `Send a JSON object whose "cmd" is one of: ${names}.`;
  throw new Refusal(message ? 'unknown-command' : 'invalid-input', usage);
}

export function refusalReply({ echo }: UserRequest, error: unknown): Json {
  if (error instanceof Refusal)
    return { ok: false, ...echo, code: error.code, error: error.reason };
  // Only logged: an error's text can differ between nodes, and outputs must not.
  console.error(error);
  const reason = "The contract failed on this input, and changed nothing. See the node's log.";
  return { ok: false, ...echo, code: 'internal-error', error: reason };
}

function run(command: Command, step: Step, { caller, message = {}, echo }: UserRequest): Json {
  const fields = readFields((command.fields ?? {}) as Shape, message);
  const result = command.run({ ...step, caller }, fields);
  // The session refuses a promise, and must see it to do so.
  return result instanceof Promise ? (result as never) : { ok: true, ...result, ...echo };
}

function runOnce(session: Session, command: Command, request: UserRequest): Json {
  const { caller } = request;
  const { readOnly, essential } = command;
  const identity = readOnly ? undefined : identify(request);
  const earlier = identity && session.attempt((step) => earlierReply(step, caller, identity));
  if (earlier) return { ...earlier, ...request.echo };
  const rights = { readOnly, essential };
  try {
    return session.attempt((step) => {
      if (command.adminOnly) requireAdmin({ caller, config: step.config });
      const reply = run(command, step, request);
      if (identity && !(reply instanceof Promise)) keepReceipt(step, caller, identity, reply);
      return reply;
    }, rights);
  } catch (error) {
    // A refusal is final too. Or a copy still on its way could succeed after the user has given up.
    const reply = refusalReply(request, error);
    if (identity && !(error instanceof Halt)) {
      session.attempt((step) => keepReceipt(step, caller, identity, reply));
    }
    return reply;
  }
}

function answer(desk: Desk, request: UserRequest): Json {
  ensure(!request.isTooLarge, 'too-large', `An input may have up to ${MAX_INPUT_BYTES} bytes.`);
  const { session, isReadRequest } = desk;
  const command = findCommand(desk, request);
  if (isReadRequest && !command.readOnly) {
    if (command.adminOnly) requireAdmin({ caller: request.caller, config: session.facts.config });
    const reason =
      'This command changes state: send it as a contract input, not as a read request.';
    throw new Refusal('read-only', reason);
  }
  // The one place that runs a command: the checker follows them all again for each.
  return runOnce(session, command, request);
}

/** How many inputs each user may send. Without it, a few keys could run a round past its timeout. */
function allowanceOf({ json }: Session, requests: UserRequest[]): number {
  const affordable = Math.floor(MAX_COPIED_BYTES / json.length);
  if (requests.length <= affordable) return MAX_INPUTS;
  const users = new Set(requests.map(({ caller }) => caller)).size;
  return Math.min(MAX_INPUTS, Math.max(1, Math.floor(affordable / users)));
}

/** Applies each request whole or not at all, and gives its one reply. */
export function answerAll(desk: Desk, requests: UserRequest[]): Reply[] {
  const allowance = allowanceOf(desk.session, requests);
  const tooMany = `This round takes ${allowance} inputs from each user. Send the rest later.`;
  const counts = new Map<string, number>();
  return requests.map((request) => {
    const { caller } = request;
    const position = (counts.get(caller) ?? 0) + 1;
    counts.set(caller, position);
    try {
      ensure(position <= allowance, 'too-many-inputs', tooMany);
      return { caller, reply: answer(desk, request) };
    } catch (error) {
      return { caller, reply: refusalReply(request, error) };
    }
  });
}
