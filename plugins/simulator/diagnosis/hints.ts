import type { Source } from '../report.js';

export const HINTS: Record<Source, string> = {
  clock: 'Each node has its own clock. Use ctx.timestamp.',
  random:
    'Each node draws its own values. Derive them from ctx.lclHash, or agree on them over NPL.',
  'time-zone': "Hosts differ in time zone. Use the UTC methods, or pass timeZone: 'UTC'.",
  locale: 'Hosts may differ in default locale. Name the locale, or compare by code point.',
  host: 'Facts about the machine or the process differ. Keep them to logs and read requests.',
  'install-path':
    'Each host installs the contract at its own path. Use relative paths, and send error.message, not the stack.',
  'node-identity': 'Each node has its own keys. Use them only for NPL and for files under ../.',
  'active-on':
    'Each node has its own view of when a peer was last active. Agree on it over NPL first.',
  'file-metadata': 'File times, owners and inodes are not agreed. Store ctx.timestamp in the file.',
  'directory-order': 'opendir gives each host its own order. Use readdir and sort the names.',
  'io-timing':
    'These operations overlap and end in a different order on each node. Await one before starting the next.',
  'npl-order':
    'Each node hears NPL messages in its own order, and may miss some. Wait for all, sort by sender, and write nothing that rests on a partial set.',
  'private-file': 'Files under ../ are private to a node. Agree on their content over NPL first.',
  sql: "SQLite reads the node's own clock and randomness. Bind a value made from ctx.timestamp or ctx.lclHash.",
  network: 'Each node gets its own answer. Report it as a signed input, and decide from those.',
  unknown:
    'No varied source explains this. Look for native addons, work that overlaps in them, and WeakRef.',
};
