// An allowlist that the admin keeps. Guard a command of your own with hasAccess.
const { ensure } = require('./runtime/errors');
const { boolean, ledgerNumber, optional, own, publicKey } = require('./runtime/fields');

const NO_END = 0;
const MAX_MEMBERS = 20_000;
const PAGE_SIZE = 100;

function hasAccess({ state, ledger }, key) {
  const untilLedger = own(state.members, key);
  return untilLedger !== undefined && (untilLedger === NO_END || ledger <= untilLedger);
}

function makeRoom(call) {
  if (Object.keys(call.state.members).length < MAX_MEMBERS) return;
  const current = Object.entries(call.state.members).filter(([key]) => hasAccess(call, key));
  ensure(current.length < MAX_MEMBERS, 'limit', `The list has its ${MAX_MEMBERS} members.`);
  call.state.members = Object.fromEntries(current);
}

module.exports = {
  version: 1,
  initialState: () => ({ members: {} }),

  commands: {
    'set-access': {
      adminOnly: true,
      fields: { pubkey: publicKey, granted: boolean, untilLedger: optional(ledgerNumber, NO_END) },
      run(call, { pubkey, granted, untilLedger }) {
        delete call.state.members[pubkey];
        if (!granted) return { pubkey, granted };
        ensure(
          untilLedger === NO_END || untilLedger > call.ledger,
          'invalid-field',
          `"untilLedger" must be after ledger ${call.ledger}, or 0 for no end.`,
        );
        makeRoom(call);
        call.state.members[pubkey] = untilLedger;
        return { pubkey, granted, untilLedger };
      },
    },

    enter: {
      readOnly: true,
      run: (call) => ({ access: hasAccess(call, call.caller), ledger: call.ledger }),
    },

    check: {
      readOnly: true,
      fields: { pubkey: publicKey },
      run: (call, { pubkey }) => ({ pubkey, access: hasAccess(call, pubkey), ledger: call.ledger }),
    },

    members: {
      adminOnly: true,
      readOnly: true,
      fields: { after: optional(publicKey, '') },
      run: (call, { after }) => ({
        members: Object.keys(call.state.members)
          .filter((key) => key > after && hasAccess(call, key))
          .sort()
          .slice(0, PAGE_SIZE)
          .map((pubkey) => ({ pubkey, untilLedger: call.state.members[pubkey] })),
      }),
    },

    // Grants nothing: it only confirms the configured admin, for clients that begin with it.
    'init-admin': {
      adminOnly: true,
      readOnly: true,
      run: ({ config }) => ({ admin: config.admin }),
    },
  },
};
