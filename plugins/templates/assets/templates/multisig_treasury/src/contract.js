// A treasury that pays, or changes its signers, only when M of its N signers approve.
const { ensure } = require('./runtime/errors');
const { check, id, integer, list, optional, publicKey, text } = require('./runtime/fields');
const { balanceOf, findPayout, POOL, queuePayout, requirePayable } = require('./runtime/money');
const { withMoney } = require('./runtime/money-commands');
const { address, drops } = require('./runtime/money-fields');
const { Records } = require('./runtime/records');

const MAX_SIGNERS = 32;
const SIGNER_FIELDS = { signers: list(publicKey, MAX_SIGNERS), threshold: integer(1, MAX_SIGNERS) };

const proposalsIn = (store) =>
  new Records(store, { noun: 'proposal', dueOf: ({ lastLedger }) => lastLedger });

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
  return proposalsIn(call.store).getOpen(proposalId);
}

function replaceSigners({ state, store }, { signers, threshold }) {
  Object.assign(state, { signers, threshold, recovery: undefined });
  // Their approvals were given under the old rules, some by keys that may now be out.
  const proposals = proposalsIn(store);
  for (const other of proposals.open({ limit: Infinity })) proposals.close(other, 'cancelled');
}

/** Adds the caller's approval. The one that reaches the threshold also closes the proposal. */
function approve(call, proposal) {
  const { state, store, caller } = call;
  ensure(!proposal.approvers.includes(caller), 'duplicate', 'You have approved this already.');
  proposal.approvers.push(caller);
  const { threshold } = state;
  const count = proposal.approvers.length;
  if (count < threshold) return { count, threshold, status: proposal.status };

  proposalsIn(store).close(proposal, 'executed');
  // The signers can still act, so there is nothing to recover from.
  delete state.recovery;
  if (proposal.newSigners) {
    replaceSigners(call, proposal.newSigners);
    return { count, threshold, status: proposal.status };
  }
  const payment = { from: POOL, to: proposal.destination, drops: BigInt(proposal.drops) };
  const settle = queuePayout(call, payment);
  proposal.payoutId = settle.id;
  return { count, threshold, status: proposal.status, settle };
}

function propose(call, terms) {
  const { state, store, caller, config, ledger } = call;
  const proposal = proposalsIn(store).add(caller, {
    ...terms,
    approvers: [],
    threshold: state.threshold,
    lastLedger: ledger + config.proposalLedgers,
  });
  const { count, ...outcome } = approve(call, proposal);
  return { proposalId: proposal.id, approvals: count, ...outcome };
}

/** A payout that fails is back in the pool for good, so the signers can safely propose it again. */
function describe(state, proposal) {
  const failure = proposal.payoutId && findPayout(state, proposal.payoutId)?.failure;
  return { ...proposal, approvals: proposal.approvers.length, failure };
}

const contract = {
  version: 2,
  settings: {
    proposalLedgers: optional(integer(1, 10 ** 10), 1_296_000),
    recoveryLedgers: optional(integer(0, 10 ** 10), 3_888_000),
  },
  initialState: () => ({ signers: [], threshold: 0 }),
  migrations: {
    1(state, { store }) {
      proposalsIn(store).adopt(state.proposals);
      delete state.proposals;
    },
  },

  commands: {
    init: {
      adminOnly: true,
      essential: true,
      fields: SIGNER_FIELDS,
      run(call, rules) {
        ensure(
          call.state.signers.length === 0,
          'forbidden',
          'Signers are set: use propose-signers.',
        );
        checkSigners(rules);
        replaceSigners(call, rules);
        return { initialized: true, ...rules };
      },
    },

    propose: {
      essential: true,
      fields: { destination: address, drops, memo: optional(text(200)) },
      run(call, terms) {
        requireSigner(call);
        requirePayable(call, terms.destination, terms.drops);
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
        if (count === 0) proposalsIn(call.store).close(proposal, 'cancelled');
        return { revoked: true, id: proposal.id, count, status: proposal.status };
      },
    },

    // The way out when too few keys are left, or the list was mistyped. One signer can stop it.
    recover: {
      essential: true,
      fields: SIGNER_FIELDS,
      run(call, newSigners) {
        const { state, caller, config, ledger } = call;
        if (caller !== config.admin) requireSigner(call);
        ensure(config.recoveryLedgers > 0, 'forbidden', 'Recovery is turned off.');
        ensure(!state.recovery, 'duplicate', 'A recovery is under way. A signer can veto it.');
        checkSigners(newSigners);
        state.recovery = { ...newSigners, by: caller, ledger: ledger + config.recoveryLedgers };
        return { recovery: state.recovery };
      },
    },

    veto: {
      essential: true,
      run(call) {
        const { state, caller } = call;
        ensure(state.recovery, 'not-found', 'No recovery is under way.');
        if (caller !== state.recovery.by) requireSigner(call);
        delete state.recovery;
        return { vetoed: true };
      },
    },

    status: {
      readOnly: true,
      fields: { id },
      run: ({ state, store }, fields) => describe(state, proposalsIn(store).get(fields.id)),
    },

    list: {
      readOnly: true,
      fields: { fromId: optional(id, 1) },
      run: ({ state, store }, { fromId }) => ({
        signers: state.signers,
        threshold: state.threshold,
        balance: String(balanceOf(state, POOL)),
        proposals: proposalsIn(store)
          .open({ fromId })
          .map((row) => describe(state, row)),
        recovery: state.recovery,
      }),
    },
  },

  afterInputs(step) {
    const { state, store, ledger } = step;
    const proposals = proposalsIn(store);
    for (const proposal of proposals.due(ledger)) proposals.close(proposal, 'expired');
    if (state.recovery && ledger >= state.recovery.ledger) replaceSigners(step, state.recovery);
  },
};

module.exports = withMoney(contract, { hasUserAccounts: false, ownsPool: true });
