import type { SimulateOptions } from '../cluster/types.js';
import { definedIn } from '../run-scenario.js';
import type { Scenario } from '../scenario/schema.js';
import type { ExportedState } from './exported-state.js';

/**
 * A project's own scenario.json is written for an empty state and may name a test admin. So a
 * rehearsal takes its inputs and its outside, and nothing that it expects.
 */
export function forExportedState({ rounds, ...setup }: Scenario): Scenario {
  const { entry, nodes, threshold, protocol, services, userPorts } = setup;
  return definedIn({
    ...{ entry, nodes, threshold, protocol, services, userPorts },
    rounds: rounds.map((round) =>
      definedIn({ ...round, expect: undefined, expectServices: undefined }),
    ),
  });
}

/** The nodes of `dev` have the keys that its Xahau knows. */
export function clusterOf({ dev }: ExportedState): Pick<SimulateOptions, 'nodes' | 'seed'> {
  return dev ? { nodes: dev.nodes, seed: dev.seed } : {};
}
