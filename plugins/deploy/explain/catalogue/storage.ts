import type { ErrorEntry } from '../extension-point.js';

/** hpcore and hpfs: a node's state, ledger and log files. */
export const STORAGE: readonly ErrorEntry[] = [
  {
    id: 'hpfs-mount',
    match: [
      "Couldn't initialize hpfs process",
      'Error in checking hpfs status',
      'when starting hpfs process',
      'hpfs process execv failed',
      /hpfs process \d{0,10} ?has stopped/i,
      'Error creating mount dir',
      'fuse: device not found',
      'fuse: failed to open /dev/fuse',
      /fusermount3?: /i,
      'Transport endpoint is not connected',
    ],
    cause:
      'hpfs, the FUSE file system that holds the state, could not be mounted or has died. FUSE is not available, the hpfs binary is missing, or a stale mount is in the way.',
    fix: 'In Docker add --device /dev/fuse --cap-add SYS_ADMIN --security-opt apparmor:unconfined. Elsewhere install fuse3 and clear the old mount with fusermount -u. With hpdevkit, run clean and deploy again.',
  },
  {
    id: 'file-system-init',
    kind: 'symptom',
    match: [
      /(?:Contract|Ledger) file system (?:\w+ worker )?initialization failed/i,
      'Failed to prepare initial fs',
    ],
    cause: 'The node could not set up its hpfs (FUSE) file system, and cannot start.',
    fix: 'Look above for the hpfs error. Check that /dev/fuse is available, that no stale mount is left, and that the disk is not full.',
  },
  {
    id: 'hpfs-session',
    match: [
      /Error (?:starting|stopping) (?:the )?hpfs r[ow] session|Failed to (?:start|release|acquire) (?:hpfs )?rw session/i,
      /error acquiring \S{1,12} (?:\w{1,8} )?lock/i,
    ],
    cause:
      'The node could not open or close a session on its hpfs mount: hpfs has stopped, or another process holds it.',
    fix: 'Restart the node, after clearing stale mounts (fusermount -u) and leftover hpfs processes. Check the free disk.',
  },
  {
    id: 'hpfs-damaged',
    match: [
      /Error (?:reading|opening) (?:block hashes|(?:dir )?hash children|hash from the given)/i,
      /Error getting (?:last ledger record data|root hash from ledger|hash from index)/i,
      'Error updating the hpfs log index',
      'Error truncating log file',
      /Error (?:opening|reading|writing to|stat) (?:the )?(?:hpfs (?:logs|index)|hash) file/i,
      /Error (?:in vfs|in vnode|in log merge|in hmap|merging log record|appending log|reading log|initializing log)/i,
      'log file open error',
      'hash calc failure',
      'Hash calc vnode',
      'Normal write failed',
      'Optimized write failed',
    ],
    cause:
      'hpfs could not read or write the log and hashes behind the state. The disk is full, or the files were damaged by a hard stop.',
    fix: 'Free disk space and restart. If it persists, reset the node (hpdevkit clean, or a new lease) and let it sync from its peers.',
  },
  {
    id: 'ledger-storage',
    match: [
      /Error when (?:writing (?:input|outputs) blobs?|creating sqlite)/i,
      'Error creating hp table',
      'Prepare sqlite statement failed',
      'Sqlite statement null',
      "Can't close database",
      /Error (?:querying|getting) ledger (?:input_users|for input)|Error finding input hash|Error in query when opening/i,
      /Error [a-z ]{1,30}?(?:(?:prev|max)[_. ]shard|shard (?:hash|no|sequnce)|synced shard)/i,
      'Error at target achived',
      'Error opening meta',
      /Error (?:openn?ing|creating|initilizing|deleting) (?:the )?(?:raw |primary )?(?:shard|ledger|database)\b/i,
      'Sqlite error when opening database',
      'SQL error occured',
      /Error inserting (?:ledger|user)\b/i,
      'Error when querying',
      'Defaulting to genesis ledger',
      'Error getting ledger by sequence number',
      'Error reading shard hash',
      'Error reading last shard hash',
    ],
    cause:
      'The node could not read or write its own ledger database. The disk is full, or the ledger files are damaged or already pruned.',
    fix: 'Free disk space, and limit history with node.history "custom" and max_primary_shards. Reset a damaged node and let it sync.',
  },
  {
    id: 'state-transfer',
    match: [
      /Error in getting (?:file block|block hashes|fs entries|dir metadata)/i,
      /\b\d+:? (?:Open|Write|Stat|Read) failed\b/,
      /Block offset \d+ larger than file/i,
      'Error in creating file node',
      'applying file/dir mode',
    ],
    cause:
      'A state file could not be read for a peer, or written from one, during sync. It changed in the meantime, or the disk is full.',
    fix: 'Sync retries by itself. If it repeats, free disk space, or replace the node.',
  },
  {
    id: 'contract-log-files',
    match: [
      'Failed cleaning up and renaming contract',
      'inserting demarkation line failed',
      'Error writing contract execution log header',
      'to make room for new log file',
      'during contract log file cleanup',
      'Error occured while renaming',
    ],
    cause: "The node could not write or rotate the contract's stdout and stderr logs.",
    fix: 'Check the free disk and the owner of the log folder, or lower contract.log.max_mbytes_per_file and max_file_count.',
  },
  {
    id: 'node-folder',
    match: [
      'unable to create directories',
      'Error in recursive dir creation',
      'Error when creating file',
      'Writing file failed',
    ],
    cause: 'The node could not create a file or folder in its own directory.',
    fix: 'Check that the disk has room, and that the user who runs hpcore may write there.',
  },
  {
    id: 'node-file-io',
    kind: 'fallback',
    match: [
      /\b\d{1,3}: Error (?:opening|reading|writing to|when reading|when stat of|in stat)\b/,
      'Not enough bytes read from',
    ],
    cause:
      'hpcore could not use a file. The number before the colon is the errno: 2 missing, 13 not permitted, 24 too many open files, 28 disk full, 107 hpfs has stopped.',
    fix: "Check that the file exists, that the node's user owns it, and that the disk has room. Then restart the node.",
  },
  {
    id: 'input-buffer',
    match: [/Error (?:creating|writing to|reading from|when purging) buffer store/i],
    cause:
      'The node could not keep user inputs in memory: it has run out of memory or file descriptors.',
    fix: 'Send smaller inputs, set round_limits.user_input_bytes, or use an instance with more RAM.',
  },
];
