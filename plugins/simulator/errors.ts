import { defineErrors } from '../../core/index.js';

export const SimulatorError = defineErrors({
  INVALID_SCENARIO: 'The scenario is malformed. The message says where.',
  CLUSTER_STOPPED: 'The cluster is closed, or can run no further ledger.',
});
