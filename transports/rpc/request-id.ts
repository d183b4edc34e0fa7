const PROCESS_TAG = Math.random().toString(16).slice(2, 10);
let count = 0;

/** An id for the logs, distinct across replicas. */
export const nextRequestId = (): string => `${PROCESS_TAG}-${(++count).toString(36)}`;
