import { ensure } from '../errors.js';
import { NO_ACCOUNT } from './events.js';
import type { Settings } from './settings.js';
import type { SettledState, Settlement } from './types.js';

const RECORD_VERSION = 2;

/** Before anything is read: from the account's first transaction, unless a ledger is named. */
export function firstRecord({ account, networkId, startLedger }: Settings): Settlement {
  const start = { ledger: startLedger ?? 0, index: 0 };
  return {
    version: RECORD_VERSION,
    account,
    networkId,
    phase: 'checking',
    cursor: start,
    root: startLedger ? null : NO_ACCOUNT,
    start,
    objects: 0,
    height: null,
    turn: 0,
    inFlight: null,
  };
}

/** Version 1 kept no balance, so the first reading finds it. Its payment in flight stays so. */
function upgraded({ cursor, inFlight }: Settlement, settings: Settings): Settlement {
  return {
    ...firstRecord(settings),
    phase: 'running',
    cursor,
    root: null,
    start: cursor,
    isInherited: true,
    height: cursor.ledger - 1,
    inFlight: inFlight && { id: inFlight.id, payment: inFlight.payment, shares: {} },
  };
}

/** The record to go on from. It changes nothing in `state`. */
export function recordOf({ settlement: saved }: SettledState, settings: Settings): Settlement {
  // Until something is booked, a corrected account or startLedger is a fresh start.
  const fresh = firstRecord(settings);
  if (!saved) return fresh;
  const isSameAccount = saved.account === fresh.account && saved.networkId === fresh.networkId;
  if (saved.version === RECORD_VERSION && saved.phase !== 'running') {
    return isSameAccount && saved.start.ledger === fresh.start.ledger ? saved : fresh;
  }
  ensure(
    isSameAccount,
    'bad-config',
    `The books are those of ${saved.account} on network ${saved.networkId}. Restore that in xahau/config.json.`,
  );
  if (saved.version === 1) return upgraded(saved, settings);
  const reason = `state.settlement has version ${saved.version}, and this code reads ${RECORD_VERSION}.`;
  ensure(saved.version === RECORD_VERSION, 'state-unreadable', reason);
  return saved;
}
