// An allowlist that the admin keeps. Guard a command of your own with hasAccess.
const { ensure } = require('./runtime/errors');
const { boolean, ledgerNumber, optional, publicKey } = require('./runtime/fields');

const NO_END = 0;
const PAGE_SIZE = 100;

/** Each member's key, and the last ledger of their access. */
const membersOf = ({ store }) => store.collection('members');

function hasAccess(call, key) {
  const untilLedger = membersOf(call).get(key);
  return untilLedger !== undefined && (untilLedger === NO_END || call.ledger <= untilLedger);
}

function currentMembers(call, after) {
  const pageAfter = (key) => membersOf(call).list({ after: key, limit: PAGE_SIZE });
  const current = (page) => page.filter(([key]) => hasAccess(call, key));
  let page = pageAfter(after);
  const members = current(page);
  while (page.length > 0 && members.length < PAGE_SIZE) {
    page = pageAfter(page.at(-1)[0]);
    members.push(...current(page));
  }
  return members.slice(0, PAGE_SIZE).map(([pubkey, untilLedger]) => ({ pubkey, untilLedger }));
}

module.exports = {
  version: 2,
  initialState: () => ({}),
  migrations: {
    1(state, step) {
      for (const [key, until] of Object.entries(state.members)) membersOf(step).set(key, until);
      delete state.members;
    },
  },

  commands: {
    'set-access': {
      adminOnly: true,
      fields: { pubkey: publicKey, granted: boolean, untilLedger: optional(ledgerNumber, NO_END) },
      run(call, { pubkey, granted, untilLedger }) {
        membersOf(call).delete(pubkey);
        if (!granted) return { pubkey, granted };
        ensure(
          untilLedger === NO_END || untilLedger > call.ledger,
          'invalid-field',
          `"untilLedger" must be after ledger ${call.ledger}, or 0 for no end.`,
        );
        membersOf(call).set(pubkey, untilLedger);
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
      run: (call, { after }) => ({ members: currentMembers(call, after) }),
    },

    // Grants nothing: it only confirms the configured admin, for clients that begin with it.
    'init-admin': {
      adminOnly: true,
      readOnly: true,
      run: ({ config }) => ({ admin: config.admin }),
    },
  },
};
