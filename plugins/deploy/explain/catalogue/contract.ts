import type { ErrorEntry } from '../extension-point.js';

/** hotpocket-nodejs-contract, and Node errors that have a special meaning in a contract. */
export const CONTRACT: readonly ErrorEntry[] = [
  {
    id: 'run-directly',
    match: ['must be executed via HotPocket'],
    cause:
      'The contract was started by hand with node. It needs the arguments and channels that a HotPocket node gives it.',
    fix: 'Run it with hpdevkit deploy dist, or with simulate_cluster.',
  },
  {
    id: 'npl-twice',
    match: ['NPL channel already consumed'],
    cause: 'ctx.unl.onMessage was called a second time in one round.',
    fix: 'Register one listener, and dispatch to your handlers from it.',
  },
  {
    id: 'npl-readonly',
    match: ['NPL messages not available in readonly mode'],
    cause:
      'The contract used ctx.unl.send or onMessage during a read request, which runs on one node and has no NPL.',
    fix: 'Use NPL only when ctx.readonly is false.',
  },
  {
    id: 'npl-too-large',
    match: ['NPL message exceeds max size'],
    cause: 'An NPL message is over the limit of 131072 bytes (128 KB).',
    fix: 'Split it into smaller messages, or send a hash of the data.',
  },
  {
    id: 'control-too-large',
    match: ['Control message exceeds max size'],
    cause: 'A control message, such as a peer list for updatePeers, is over 131072 bytes.',
    fix: 'Change the peers in smaller batches.',
  },
  {
    id: 'control-twice',
    match: ['Control channel already consumed'],
    cause: 'A second listener was put on the control channel.',
    fix: 'Call init once, and register at most one control listener.',
  },
  {
    id: 'null-output',
    match: ['Cannot serialize null content'],
    cause: 'user.send was given null, undefined, 0, false or an empty string.',
    fix: 'Always send an object or a non-empty string, and check that each handler returns one.',
  },
  {
    id: 'no-patch-config',
    match: ['Patch config file does not exist'],
    cause:
      "getConfig did not find ../patch.cfg: the contract is not running in a node's state folder, or has changed its working folder.",
    fix: 'Run it under HotPocket, and do not call process.chdir.',
  },
  {
    id: 'no-ctx-npl',
    match: [
      /Cannot read propert(?:y|ies) of (?:undefined|null) \(reading 'onMessage'\)|\bnpl\.\w{1,20} is not a function/i,
    ],
    cause: 'The code uses an NPL object that does not exist. The context has no ctx.npl.',
    fix: 'Use ctx.unl.send and ctx.unl.onMessage, outside read requests.',
  },
  {
    id: 'no-such-ctx-member',
    match: [/\b(?:ctx|context)(?:\.\w{1,30}){1,3} is not (?:a function|iterable)/],
    cause:
      'The contract uses a member that the context does not have, or uses it in the wrong way.',
    fix: 'Run check_contract_api, which names the right one. Users are ctx.users.list(), and an input is read with await ctx.users.read(input).',
  },
  {
    id: 'contract-threw',
    kind: 'fallback',
    match: [/\b(?:Type|Reference|Range)Error: .{1,200}? at .{0,100}?\/contract_fs\//],
    cause:
      "The contract's own code threw. The library only logs that, so the rest of the round's inputs go unanswered, and what was not yet saved is lost.",
    fix: 'Read the first frame of the stack, and replay the input with simulate_cluster. Handle each input in its own try/catch.',
  },
  {
    id: 'read-only-write',
    match: ['EACCES: permission denied', 'EROFS: read-only file system', 'SQLITE_READONLY'],
    cause:
      'A file could not be written. In a contract, this is a write during a read request, when the state is read-only.',
    fix: 'Write only when ctx.readonly is false. Outside a contract, check the owner and mode of the path.',
  },
  {
    id: 'module-not-found',
    match: [
      'Cannot find module',
      'Cannot find package',
      'MODULE_NOT_FOUND',
      'ERR_MODULE_NOT_FOUND',
    ],
    cause:
      'Node cannot find a file or package. On a node, bin_args names the wrong file or the contract was not bundled, as nothing is installed there.',
    fix: "Run npm install, bundle with ncc build into dist, and set bin_args to the bundle's name (index.js). check_deployment checks both.",
  },
  {
    id: 'esm-bundle',
    match: [
      /(?:__dirname|__filename|require|exports|module) is not defined(?: in ES module scope)?/,
    ],
    cause:
      'CommonJS code is running as an ES module. With "type": "module" in package.json, ncc writes an ES module, in which the contract library cannot run.',
    fix: 'Remove "type": "module", delete dist/package.json, and build again.',
  },
  {
    id: 'esm-unbundled',
    match: [
      'Cannot use import statement outside a module',
      "Unexpected token 'export'",
      'ERR_REQUIRE_ESM',
      'require() of ES Module',
    ],
    cause:
      'An ES module is being loaded as CommonJS: the source was deployed without bundling, or a dependency is ESM-only.',
    fix: 'Deploy the output of ncc build. For a dependency, bundle it, load it with import(), or use Node 20.19 or newer.',
  },
  {
    id: 'native-addon',
    match: [
      'cannot open shared object file',
      'Module did not self-register',
      'Error loading shared library',
      'error while loading shared libraries',
      /\.node: (?:undefined symbol|failed to map segment|file too short)/,
      /Cannot find module \S{1,300}\.node\b/,
      /\bdlopen\(\S{1,300}\.node\b/,
      /Error relocating \S{1,300}\.node\b/,
      'invalid ELF header',
      /GLIBC(?:XX)?_[\d.]+' not found/,
      'NODE_MODULE_VERSION',
      'Could not locate the bindings file',
      'ERR_DLOPEN_FAILED',
      'No native build was found',
      'wrong ELF class',
      'not a valid Win32 application',
    ],
    cause:
      'A native addon (such as sqlite3), or a library that it needs, is missing, or was built for another system, glibc or Node version than the one that runs it.',
    fix: 'Install and bundle on Linux x64 with Node 20 on Ubuntu 20.04, for instance inside the instance image, and upload the .node file with the bundle.',
    operatorFix:
      'The addon is part of Sashimono, not of a contract. Check that the machine is x86-64 with the Ubuntu release and Node 20 that the installer asks for, then run the installer or `evernode update` again.',
  },
  {
    id: 'input-not-json',
    match: [
      'is not valid JSON',
      'Unexpected end of JSON input',
      /(?:Unexpected|Expected) .{1,60}? in JSON at position/i,
    ],
    cause:
      'JSON.parse was given something that is not JSON: a malformed user input, an empty file, or a value that was parsed already.',
    fix: 'Send inputs with JSON.stringify, and parse each in its own try/catch, so that one bad input does not drop the others. Outputs reach a JSON client already parsed.',
  },
  {
    id: 'bigint-json',
    match: ['Do not know how to serialize a BigInt'],
    cause: 'JSON.stringify, which user.send also uses, cannot write a BigInt.',
    fix: 'Turn amounts into strings before you send or save them.',
  },
  {
    id: 'not-bson',
    match: [
      /bson size (?:must be|\d+)|must (?:be >=|===) bson size|corrupt (?:bson|object bson|array bson)/i,
    ],
    cause:
      'Bytes that are not BSON were decoded as BSON. The two sides use different protocols, or the bootstrap contract has been replaced by one that answers in JSON.',
    fix: "Use the same protocol (json or bson) in the client and in the contract's init.",
  },
  {
    id: 'no-links',
    match: [/(?:ENOSYS|EPERM): [a-z ]{1,30}, (?:sym)?link/i],
    cause: 'A link could not be made. The state file system has no symbolic or hard links.',
    fix: 'Copy the file instead, and upload a bundle rather than node_modules.',
  },
  {
    id: 'file-missing',
    match: ['ENOENT: no such file or directory'],
    cause:
      'A file does not exist. A contract runs in the state folder, which at first holds only what was in dist.',
    fix: 'Create state files on first use, use paths relative to the working folder, and copy any data files into dist.',
  },
  {
    id: 'sqlite-locked',
    match: ['SQLITE_BUSY', 'database is locked', 'SQLITE_MISUSE'],
    cause: 'The SQLite database is held by another connection, or was used after it was closed.',
    fix: 'Open it once a round, await every statement, and close it last.',
  },
  {
    id: 'sqlite-schema',
    match: ['no such table', 'SQLITE_CANTOPEN'],
    cause:
      'The SQLite database or table does not exist yet. Each deploy starts from the files in dist, and a read request cannot create anything.',
    fix: 'Create the schema (CREATE TABLE IF NOT EXISTS) in a consensus round, on a relative path.',
  },
  {
    id: 'out-of-memory',
    match: ['heap out of memory', 'ENOMEM', 'Cannot allocate memory', 'OOMKilled'],
    cause: "The process ran out of memory. An instance has only its share of the host's RAM.",
    fix: 'Load less state at once, check round_limits.proc_mem_bytes, or choose a host with more RAM per instance (host_diagnostics).',
  },
  {
    id: 'disk-full',
    match: ['ENOSPC', 'No space left on device', 'Disk quota exceeded', 'SQLITE_FULL'],
    cause: "The disk, or the instance's share of it, is full.",
    fix: 'Limit ledger history (node.history "custom") and logs, and prune state. Locally, free Docker\'s disk.',
  },
  {
    id: 'too-many-files',
    match: ['EMFILE', 'Too many open files'],
    cause: 'The process has more files or sockets open than it may.',
    fix: 'Close them as you go, or raise round_limits.proc_ofd_count.',
  },
];
