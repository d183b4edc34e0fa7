export const DEFAULT_THRESHOLD = 80;

export const votesNeeded = (nodes: number, threshold: number): number =>
  Math.ceil((threshold * nodes) / 100);

/** How many nodes may be down while the rest still close ledgers. */
export const failuresSurvived = (nodes: number, threshold: number): number =>
  nodes - votesNeeded(nodes, threshold);
