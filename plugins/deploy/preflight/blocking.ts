import type { Finding } from '../../hotpocket/index.js';

/** Findings that are not high, and still mean that nothing shows the cluster will hold. */
const BLOCKING = [
  ...['not-built', 'built-elsewhere', 'stale-bundle', 'override-ignored', 'upload-not-measured'],
  ...['bundle-not-checked', 'determinism-not-checked', 'unanalysed-code', 'locale-timezone'],
];

export const isBlocking = ({ severity, rule }: Finding): boolean =>
  severity === 'high' || BLOCKING.includes(rule);
