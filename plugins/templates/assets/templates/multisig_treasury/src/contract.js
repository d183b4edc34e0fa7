// A treasury that pays, or changes its signers, only when M of its N signers approve.
const { ensure } = require('./runtime/errors');
const { check, id, integer, list, optional, publicKey, text } = require('./runtime/fields');
const { balanceOf, POOL, queuePayout, refuseDust } = require('./runtime/money');
const { pageOf, withMoney } = require('./runtime/money-commands');
const { address, drops } = require('./runtime/money-fields');
const { addRow, closeRow, createTable, getOpenRow, getRow } = require('./runtime/table');

const MAX_SIGNERS = 32;
const SIGNER_FIELDS = { signers: list(publicKey, MAX_SIGNERS), threshold: integer(1, MAX_SIGNERS) };

function checkSigners({ signers, threshold }) {
  const isSound = signers.length > 0 && new Set(signers).size === signers.length;
  check(isSound, 'signers', 'a list of one or more public keys, with none twice');
  check(threshold <= signers.length, 'threshold', `at most ${signers.length}, the signers' number`);
}

function requireSigner({ state, caller }) {
  ensure(state.signers.length > 0, 'no-signers', 'The admin has yet to name signers, with init.');
  ensure(state.signers.includes(caller), 'forbidden', 'Only a signer may do this.');
}

function getOpenProposal(call, proposalId) {
  requireSigner(call);
  return getOpenRow(call.state.proposals, proposalId);
}

function replaceSigners(state, { signers, threshold }) {
  Object.assign(state, { signers, threshold });
  // Their approvals were given under the old rules, some by keys that may now be out.
  for (const other of [...state.proposals.open]) closeRow(state.proposals, other, 'cancelled');
}

/** Adds the caller's approval. The one that reaches the threshold also closes the proposal. */
function approve(call, proposal) {
  const { state, caller } = call;
  ensure(!proposal.approvers.includes(caller), 'duplicate', 'You have approved this already.');
  proposal.approvers.push(caller);
  const { threshold } = state;
  const count = proposal.approvers.length;
  if (count < threshold) return { count, threshold, status: proposal.status };

  closeRow(state.proposals, proposal, 'executed');
  if (proposal.newSigners) {
    replaceSigners(state, proposal.newSigners);
    return { count, threshold, status: proposal.status };
  }
  const payment = { from: POOL, to: proposal.destination, drops: BigInt(proposal.drops) };
  const settle = queuePayout(call, payment);
  proposal.payoutId = settle.id;
  return { count, threshold, status: proposal.status, settle };
}

function propose(call, terms) {
  const { state, caller, config, ledger } = call;
  const proposal = addRow(state.proposals, caller, {
    ...terms,
    approvers: [],
    threshold: state.threshold,
    lastLedger: ledger + config.proposalLedgers,
  });
  const { count, ...outcome } = approve(call, proposal);
  return { proposalId: proposal.id, approvals: count, ...outcome };
}

const describe = (proposal) => ({ ...proposal, approvals: proposal.approvers.length });

const contract = {
  version: 1,
  settings: { proposalLedgers: optional(integer(1, 10 ** 10), 1_296_000) },
  initialState: () => ({ signers: [], threshold: 0, proposals: createTable('proposal') }),

  commands: {
    init: {
      adminOnly: true,
      essential: true,
      fields: SIGNER_FIELDS,
      run({ state }, rules) {
        ensure(state.signers.length === 0, 'forbidden', 'Signers are set: use propose-signers.');
        checkSigners(rules);
        replaceSigners(state, rules);
        return { initialized: true, ...rules };
      },
    },

    propose: {
      essential: true,
      fields: { destination: address, drops, memo: optional(text(200)) },
      run(call, terms) {
        requireSigner(call);
        refuseDust(call, terms.drops);
        return propose(call, { ...terms, drops: String(terms.drops) });
      },
    },

    'propose-signers': {
      essential: true,
      fields: SIGNER_FIELDS,
      run(call, newSigners) {
        requireSigner(call);
        checkSigners(newSigners);
        return propose(call, { newSigners });
      },
    },

    approve: {
      essential: true,
      fields: { id },
      run(call, fields) {
        const proposal = getOpenProposal(call, fields.id);
        ensure(call.ledger <= proposal.lastLedger, 'closed', 'This proposal has expired.');
        return { approved: true, id: proposal.id, ...approve(call, proposal) };
      },
    },

    revoke: {
      essential: true,
      fields: { id },
      run(call, fields) {
        const proposal = getOpenProposal(call, fields.id);
        ensure(
          proposal.approvers.includes(call.caller),
          'not-found',
          'You have not approved this.',
        );
        proposal.approvers = proposal.approvers.filter((key) => key !== call.caller);
        const count = proposal.approvers.length;
        if (count === 0) closeRow(call.state.proposals, proposal, 'cancelled');
        return { revoked: true, id: proposal.id, count, status: proposal.status };
      },
    },

    status: {
      readOnly: true,
      fields: { id },
      run: ({ state }, fields) => describe(getRow(state.proposals, fields.id)),
    },

    list: {
      readOnly: true,
      fields: { fromId: optional(id, 1) },
      run: ({ state }, { fromId }) => ({
        signers: state.signers,
        threshold: state.threshold,
        balance: String(balanceOf(state, POOL)),
        proposals: pageOf(state.proposals.open, fromId).map(describe),
      }),
    },
  },

  afterInputs({ state, ledger }) {
    const expired = state.proposals.open.filter(({ lastLedger }) => lastLedger <= ledger);
    for (const proposal of expired) closeRow(state.proposals, proposal, 'expired');
  },
};

module.exports = withMoney(contract, { hasUserAccounts: false, ownsPool: true });
