import { defineErrors } from '../../core/index.js';

export const HostsError = defineErrors({
  LEDGER_INCOMPLETE: 'The Xahau server gave only part of a list, so none of it was used.',
});
