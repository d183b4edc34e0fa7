import { defineErrors } from '../../core/index.js';

export const SimulatorError = defineErrors({
  INVALID_SCENARIO: 'The scenario is malformed. The message says where.',
  INVALID_INVARIANTS: "The project's invariants.js cannot be loaded or run. The message says why.",
  CLUSTER_STOPPED: 'The cluster is closed, or can run no further ledger.',
});
