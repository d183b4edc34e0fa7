// Yes-or-no proposals, with one vote for each key.
const { ensure } = require('./runtime/errors');
const { id, ledgerNumber, list, oneOf, optional, publicKey, text } = require('./runtime/fields');
const { addRow, closeRow, createTable, getOpenRow, getRow } = require('./runtime/table');

const NEVER = 0;
const MAX_VOTERS = 10_000;
const PAGE_SIZE = 100;

function requireVoter({ config, caller }) {
  const mayVote = config.voters.length === 0 || config.voters.includes(caller);
  ensure(mayVote, 'forbidden', 'Your key is not on the list of voters.');
}

const takesVotesIn = ({ closeLedger }, ledger) => closeLedger === NEVER || ledger <= closeLedger;

function finish(state, proposal, status) {
  // The keys were kept only to stop a second vote.
  proposal.voted = [];
  closeRow(state.proposals, proposal, status);
}

function describe({ id, title, owner, closeLedger, status, yes, no }) {
  const passed = status === 'open' ? null : status === 'closed' && yes > no;
  return { id, title, proposer: owner, closeLedger, status, yes, no, passed };
}

module.exports = {
  version: 1,
  settings: { voters: optional(list(publicKey, MAX_VOTERS), []) },
  initialState: () => ({ proposals: createTable('proposal') }),

  commands: {
    propose: {
      fields: { title: text(200), closeLedger: optional(ledgerNumber, NEVER) },
      run(call, { title, closeLedger }) {
        if (call.caller !== call.config.admin) requireVoter(call);
        ensure(
          takesVotesIn({ closeLedger }, call.ledger + 1),
          'invalid-field',
          `"closeLedger" must be after ledger ${call.ledger}, or 0 for never.`,
        );
        const fields = { title, closeLedger, yes: 0, no: 0, voted: [] };
        return { proposalId: addRow(call.state.proposals, call.caller, fields).id, closeLedger };
      },
    },

    vote: {
      fields: { id, choice: oneOf('yes', 'no') },
      run(call, { id, choice }) {
        requireVoter(call);
        const proposal = getOpenRow(call.state.proposals, id);
        ensure(takesVotesIn(proposal, call.ledger), 'closed', `The proposal ${id} has closed.`);
        ensure(!proposal.voted.includes(call.caller), 'duplicate', 'You have voted on this.');
        ensure(proposal.voted.length < MAX_VOTERS, 'limit', `It has its ${MAX_VOTERS} votes.`);
        proposal.voted.push(call.caller);
        proposal[choice] += 1;
        return { choice };
      },
    },

    // Nobody may cut a deadline short, or they could stop the count while their side is ahead.
    close: {
      adminOnly: true,
      essential: true,
      fields: { id },
      run({ state }, { id }) {
        const proposal = getOpenRow(state.proposals, id);
        const reason = `It closes by itself after ledger ${proposal.closeLedger}.`;
        ensure(proposal.closeLedger === NEVER, 'too-soon', reason);
        finish(state, proposal, 'closed');
        return describe(proposal);
      },
    },

    cancel: {
      essential: true,
      fields: { id },
      run({ state, config, caller, ledger }, { id }) {
        const proposal = getOpenRow(state.proposals, id);
        ensure(takesVotesIn(proposal, ledger), 'closed', `The proposal ${id} has closed.`);
        ensure(
          caller === config.admin || (caller === proposal.owner && proposal.voted.length === 0),
          'forbidden',
          'Only the admin may cancel it, or its proposer before the first vote.',
        );
        finish(state, proposal, 'cancelled');
        return describe(proposal);
      },
    },

    tally: {
      readOnly: true,
      fields: { id },
      run: ({ state }, { id }) => describe(getRow(state.proposals, id)),
    },

    proposals: {
      readOnly: true,
      fields: { fromId: optional(id, 1) },
      run: ({ state, ledger }, { fromId }) => ({
        ledger,
        proposals: state.proposals.open
          .filter((proposal) => proposal.id >= fromId)
          .slice(0, PAGE_SIZE)
          .map(describe),
      }),
    },
  },

  afterInputs({ state, ledger }) {
    const due = state.proposals.open.filter((proposal) => !takesVotesIn(proposal, ledger + 1));
    for (const proposal of due) finish(state, proposal, 'closed');
  },
};
