// What a contract needs to keep money. It enters as a deposit, moves between accounts, and leaves
// through the payout queue.
export { balanceOf, FEES, POOL, sum, totalsOf, transfer } from './accounts.js';
export { speaksFor } from './deposits.js';
export {
  canQueueFrom,
  largestPayout,
  limitPayoutsFrom,
  limitPromise,
  refuseDust,
  requireOpen,
  requirePayable,
  smallestPayout,
} from './limits.js';
export { pay, queuePayout, type Payment, type Receipt } from './payouts.js';
export { findPayout } from './queue.js';
export type { MoneyCall, MoneySettings, MoneyState, MoneyStep } from './types.js';
