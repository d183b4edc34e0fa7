import { randomBytes } from 'node:crypto';

const PROCESS_TAG = randomBytes(4).toString('hex');
let count = 0;

/** An id for the logs, distinct across replicas. */
export const nextRequestId = (): string => `${PROCESS_TAG}-${(++count).toString(36)}`;
