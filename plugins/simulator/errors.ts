import { defineErrors } from '../../core/index.js';

export const SimulatorError = defineErrors({
  INVALID_SCENARIO: 'The scenario is malformed. The message says where.',
  INVALID_INVARIANTS: "The project's invariants.js cannot be loaded or run. The message says why.",
  CONTRACT_NOT_LOADED:
    'The contract has a syntax error, or fails as it loads. The message says where.',
  CLUSTER_STOPPED: 'The cluster is closed, or can run no further ledger.',
});
