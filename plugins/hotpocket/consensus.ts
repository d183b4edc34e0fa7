/** The percentage of the UNL that must agree, where a config sets none. */
export const DEFAULT_THRESHOLD = 80;

export const votesNeeded = (nodes: number, threshold: number): number =>
  Math.ceil((threshold * nodes) / 100);

/** How many nodes may be down while the rest still close ledgers. */
export const failuresSurvived = (nodes: number, threshold: number): number =>
  nodes - votesNeeded(nodes, threshold);

/** False if two groups of nodes could each close a ledger of their own. */
export const needsMajority = (nodes: number, threshold: number): boolean =>
  votesNeeded(nodes, threshold) * 2 > nodes;
