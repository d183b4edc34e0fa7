// Yes-or-no proposals, with one vote for each key.
const { ensure } = require('./runtime/errors');
const { id, integer, ledgerNumber, list, oneOf, optional } = require('./runtime/fields');
const { publicKey, text } = require('./runtime/fields');
const { Records } = require('./runtime/records');

const NEVER = 0;
const MAX_LISTED_VOTERS = 10_000;
/** The turnout when anyone may vote, and no majority can be counted. */
const MIN_OPEN_VOTES = 3;

const proposalsIn = (store) =>
  new Records(store, { noun: 'proposal', dueOf: ({ closeLedger }) => closeLedger || undefined });
const ballotsIn = (store) => store.collection('ballots');

function requireVoter({ config, caller }) {
  const mayVote = config.voters.length === 0 || config.voters.includes(caller);
  ensure(mayVote, 'forbidden', 'Your key is not on the list of voters.');
}

function turnoutOf({ voters, minVotes }) {
  const listed = new Set(voters).size;
  return minVotes ?? (listed > 0 ? Math.floor(listed / 2) + 1 : MIN_OPEN_VOTES);
}

const takesVotesIn = ({ closeLedger }, ledger) => closeLedger === NEVER || ledger <= closeLedger;

function describe({ id, title, owner, closeLedger, status, yes, no, minVotes }) {
  const hasWon = status === 'closed' && yes > no && yes + no >= (minVotes ?? 0);
  const passed = status === 'open' ? null : hasWon;
  return { id, title, proposer: owner, closeLedger, status, yes, no, minVotes, passed };
}

module.exports = {
  version: 2,
  settings: {
    voters: optional(list(publicKey, MAX_LISTED_VOTERS), []),
    minVotes: optional(integer(1)),
    minPeriodLedgers: optional(integer(1), 1800),
  },
  initialState: () => ({}),
  migrations: {
    1(state, { store }) {
      for (const proposal of [...state.proposals.open, ...state.proposals.closed]) {
        for (const voter of proposal.voted) ballotsIn(store).set(`${proposal.id}/${voter}`, true);
        delete proposal.voted;
      }
      proposalsIn(store).adopt(state.proposals);
      delete state.proposals;
    },
  },

  commands: {
    propose: {
      fields: { title: text(200), closeLedger: optional(ledgerNumber, NEVER) },
      run(call, { title, closeLedger }) {
        const { store, caller, config, ledger } = call;
        if (caller !== config.admin) requireVoter(call);
        // A proposal keeps the rules that it was made under.
        const rules = { openUntil: ledger + config.minPeriodLedgers, minVotes: turnoutOf(config) };
        ensure(
          takesVotesIn({ closeLedger }, rules.openUntil),
          'invalid-field',
          `"closeLedger" must be ${rules.openUntil} or later (minPeriodLedgers), or 0 for never.`,
        );
        const fields = { title, closeLedger, ...rules, yes: 0, no: 0 };
        return { proposalId: proposalsIn(store).add(caller, fields).id, closeLedger };
      },
    },

    vote: {
      fields: { id, choice: oneOf('yes', 'no') },
      run(call, { id, choice }) {
        requireVoter(call);
        const proposal = proposalsIn(call.store).getOpen(id);
        ensure(takesVotesIn(proposal, call.ledger), 'closed', `The proposal ${id} has closed.`);
        const ballot = `${id}/${call.caller}`;
        ensure(!ballotsIn(call.store).has(ballot), 'duplicate', 'You have voted on this.');
        ballotsIn(call.store).set(ballot, true);
        proposal[choice] += 1;
        return { choice };
      },
    },

    // Nobody may cut a deadline short, or they could stop the count while their side is ahead.
    close: {
      adminOnly: true,
      essential: true,
      fields: { id },
      run({ store, ledger }, { id }) {
        const proposal = proposalsIn(store).getOpen(id);
        const { closeLedger, openUntil = 0 } = proposal;
        ensure(
          closeLedger === NEVER,
          'too-soon',
          `It closes by itself after ledger ${closeLedger}.`,
        );
        ensure(
          ledger > openUntil,
          'too-soon',
          `It takes votes up to ledger ${openUntil} at least.`,
        );
        proposalsIn(store).close(proposal, 'closed');
        return describe(proposal);
      },
    },

    cancel: {
      essential: true,
      fields: { id },
      run({ store, config, caller, ledger }, { id }) {
        const proposal = proposalsIn(store).getOpen(id);
        ensure(takesVotesIn(proposal, ledger), 'closed', `The proposal ${id} has closed.`);
        ensure(
          caller === config.admin ||
            (caller === proposal.owner && proposal.yes + proposal.no === 0),
          'forbidden',
          'Only the admin may cancel it, or its proposer before the first vote.',
        );
        proposalsIn(store).close(proposal, 'cancelled');
        return describe(proposal);
      },
    },

    tally: {
      readOnly: true,
      fields: { id },
      run: ({ store }, { id }) => describe(proposalsIn(store).get(id)),
    },

    proposals: {
      readOnly: true,
      fields: { fromId: optional(id, 1), proposer: optional(publicKey) },
      run: ({ store, ledger }, { fromId, proposer }) => ({
        ledger,
        proposals: proposalsIn(store).open({ party: proposer, fromId }).map(describe),
      }),
    },
  },

  afterInputs({ store, ledger }) {
    const proposals = proposalsIn(store);
    for (const proposal of proposals.due(ledger)) proposals.close(proposal, 'closed');
  },
};
