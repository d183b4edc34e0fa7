// A command is { fields?, run(call, fields), adminOnly?, readOnly?, essential? }. `run` is
// synchronous, changes `call.state` and returns the reply's fields. `call` holds caller, state,
// config, ledger, ledgerHash, and whatever the contract's `prepare` gave, as `prepared`.
const { requireAdmin } = require('./config');
const { ensure, Refusal } = require('./errors');
const { own, readFields } = require('./fields');
const { MAX_INPUT_BYTES } = require('./limits');

const whoami = {
  readOnly: true,
  run: ({ caller, config, ledger }) => ({
    publicKey: caller,
    isAdmin: caller === config.admin,
    ledger,
  }),
};

function findCommand(contract, { message, text }) {
  const commands = { whoami, ...contract.commands };
  const command = typeof message?.cmd === 'string' ? own(commands, message.cmd) : undefined;
  if (command) return command;
  if (contract.fallback) return { readOnly: true, run: (call) => contract.fallback(call, text) };
  const usage = `Send a JSON object whose "cmd" is one of: ${Object.keys(commands).join(', ')}.`;
  throw new Refusal(message ? 'unknown-command' : 'invalid-input', usage);
}

function runCommand(command, round, store, { caller, message }) {
  if (command.adminOnly) requireAdmin({ caller, config: round.config });
  ensure(
    command.readOnly || !round.isReadRequest,
    'read-only',
    'This command changes state: send it as a contract input, not as a read request.',
  );
  const fields = readFields(command.fields ?? {}, message);
  try {
    const result = command.run({ ...round, caller, state: store.state }, fields);
    // A copy, so that later inputs cannot alter it. What cannot be sent fails here, and is undone.
    const reply = JSON.parse(JSON.stringify(result ?? {}));
    if (!command.readOnly) store.commit({ mayPassLimit: command.essential });
    else if (JSON.stringify(store.state) !== store.json)
      throw new Error('A readOnly command wrote.');
    return reply;
  } catch (error) {
    store.rollBack();
    throw error;
  }
}

function refusalReply(request, error) {
  if (error instanceof Refusal) {
    return { ok: false, ...request.echo, code: error.code, error: error.reason };
  }
  // Only logged: an error's text can differ between nodes, and outputs must not.
  console.error(error);
  const reason = "The contract failed on this input, and changed nothing. See the node's log.";
  return { ok: false, ...request.echo, code: 'internal-error', error: reason };
}

/** Applies one request whole or not at all, and gives its one reply. `position` counts from 1. */
function answer(contract, round, store, request, { position, allowance }) {
  try {
    const reason = `This round takes ${allowance} inputs from each user. Send the rest later.`;
    ensure(position <= allowance, 'too-many-inputs', reason);
    ensure(!request.isTooLarge, 'too-large', `An input may have up to ${MAX_INPUT_BYTES} bytes.`);
    const result = runCommand(findCommand(contract, request), round, store, request);
    return { ok: true, ...result, ...request.echo };
  } catch (error) {
    return refusalReply(request, error);
  }
}

module.exports = { answer, refusalReply };
