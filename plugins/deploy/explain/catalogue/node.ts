import type { ErrorEntry } from '../extension-point.js';

/** hpcore, hpfs and hpws: starting a node and running the contract process. */
export const NODE: readonly ErrorEntry[] = [
  {
    id: 'execve-failed',
    match: ['execve() failed', 'Error in executable path'],
    cause:
      'HotPocket could not start the program in contract.bin_path: it does not exist on the node (errno 2), or is not executable (13).',
    fix: 'Set bin_path to "/usr/bin/node" and bin_args to "index.js" under "contract" in dist/hp.cfg.override. No PATH is searched.',
  },
  {
    id: 'contract-exited',
    kind: 'symptom',
    match: ['ended prematurely'],
    cause:
      'The contract process crashed or was ended by a signal. With exit code 0 it may be only forceTerminate, which is harmless.',
    fix: "Read the contract's own stderr and stdout for the error. Its writes up to that point are not rolled back.",
  },
  {
    id: 'contract-timeout',
    match: ['Contract process timeout of'],
    cause:
      'The contract did not exit within round_limits.exec_timeout, and was killed. An open socket, timer or NPL listener keeps it alive.',
    fix: 'Await all work, and close sockets, databases and intervals. If you use ctx.unl.onMessage, pass true for forceTerminate to init.',
  },
  {
    id: 'contract-spawn-failed',
    match: [
      'fork() failed when starting contract process',
      'Failed to set contract process resource limits',
      'Fork failed while running',
      'Error when creating domain socket',
      'Failed to create pipe to the contract process',
    ],
    cause:
      'The node could not create the contract process: memory, processes or file descriptors have run out, or a proc_* limit cannot be set.',
    fix: 'Check round_limits.proc_* against what the instance allows, or move to a host with more RAM per instance.',
  },
  {
    id: 'contract-user',
    match: ['setgid/uid failed', 'Invalid format for contract run as config'],
    cause: 'The node cannot run the contract as the user in contract.run_as.',
    fix: 'Leave run_as empty, or write it as "uid:gid" with both above 0 and run hpcore with the right to switch user.',
  },
  {
    id: 'contract-chdir',
    match: ['Contract process chdir failed', 'Post-exec script chdir failed'],
    cause:
      "The contract's state folder is missing or cannot be entered, usually because the hpfs mount has gone.",
    fix: 'Look above for an hpfs error, check that the run_as user may enter the folder, and restart the node.',
  },
  {
    id: 'contract-pipe',
    kind: 'symptom',
    match: [
      'Failed to write to stdin of contract process',
      'Error writing HP inputs to SC',
      'Error reading from contract socket',
      'Error reading user outputs from contract',
      'Error reading NPL output from the contract',
      'Error reading control message from the contract',
      'Error writing npl message',
      'Error writing to sequece packet socket',
      'Poll error in contract outputs',
      'Contract process waitpid error',
    ],
    cause: 'The contract process went away while the node was still talking to it.',
    fix: "Read the contract's stderr for a crash, and await all sends before the contract function returns.",
  },
  {
    id: 'post-exec-failed',
    match: [
      'waitpid after post-exec script',
      'Post-exec script ended prematurely',
      'Post-exec script execv() failed',
      'Error deleting post-exec script',
    ],
    cause:
      'post_exec.sh in the state folder failed or could not be started. It is kept, and runs again after each round until it exits 0. During an upload, this is the installer failing.',
    fix: "Read the script's output in the contract log. Give it a #! line, Unix line ends and the executable bit.",
  },
  {
    id: 'peer-update-ignored',
    match: ['Not allowed to update peers via control msgs'],
    cause: 'The contract called updatePeers while peer discovery is on, so the change was ignored.',
    fix: 'Set mesh.peer_discovery.enabled to false in the config that the instance is created with (EV_HP_INIT_CFG_PATH).',
  },
  {
    id: 'bad-peer-address',
    match: ['Invalid peer:', 'Extract peers: Invalid'],
    cause: 'A peer is not written as host:port.',
    fix: 'Give known_peers and updatePeers arrays of strings such as "node1.example.com:22861", with no scheme.',
  },
  {
    id: 'bad-control-message',
    match: ['Control json message'],
    cause:
      'The contract wrote something to its control channel that is not a JSON message with a known type.',
    fix: 'Use ctx.updatePeers from a current contract library, and write nothing else to that file descriptor.',
  },
  {
    id: 'listen-failed',
    match: [
      'hpws server creation failed',
      'Could not bind socket',
      'Could not create listen socket',
      'timeout waiting for hpws startup message',
    ],
    cause:
      'The node could not listen on its user or peer port: the port is in use, or the hpws binary or TLS files are missing.',
    fix: 'Stop whatever holds the port or change user.port and mesh.port, and check hpws and the TLS key and certificate.',
  },
  {
    id: 'websocket-accept',
    match: [
      'child connection closed',
      'Error in hpws accept()',
      'ip from hpws',
      'hpws client read failed',
      'hpws client write failed',
      'timeout waiting for hpws accept child message',
    ],
    cause:
      'A connection broke during or after its WebSocket handshake, as happens with port scans, plain ws:// clients and dropped links.',
    fix: "One now and then is harmless. Otherwise connect with wss:// to the right port, and check the node's TLS certificate and load.",
  },
  {
    id: 'already-running',
    match: ['Another hpcore instance is already running'],
    cause: 'Another hpcore process holds the lock on this contract folder.',
    fix: 'Stop that process, or give each node a folder of its own.',
  },
  {
    id: 'contract-dir-exists',
    match: ['Contract dir already exists'],
    cause: 'hpcore new will not create a node in a folder that exists.',
    fix: 'Choose another folder or delete the old one. To start the existing node, use hpcore run.',
  },
  {
    id: 'hpcore-usage',
    match: [
      'Contract directory not specified',
      'a contract directory must be specified',
      'Arguments mismatch',
    ],
    cause: 'hpcore was started without a command and a contract folder.',
    fix: 'Run hpcore new <dir> once, then hpcore run <dir>.',
  },
  {
    id: 'node-files-missing',
    match: [
      'Please provide self-signed certificates',
      'tls cert generation failed',
      'binary does not exist',
      /(?:hp\.cfg|tls(?:key|cert)\.pem|_fs(?:\/seed)?) does not exist/i,
      'Error reading from the config file',
    ],
    cause:
      'A file that the node needs is missing: its config, its TLS key and certificate, or the hpfs and hpws binaries.',
    fix: 'Create the folder with hpcore new (it needs openssl), and keep hpfs and hpws beside hpcore.',
  },
  {
    id: 'usage-limit',
    match: ['HotPocket usage limit failure'],
    cause: 'This HotPocket build is an old one with a built-in expiry date, which has passed.',
    fix: 'Run hpdevkit update and deploy again, or use a current instance image.',
  },
  {
    id: 'node-signalled',
    kind: 'symptom',
    match: [/Interrupt signal \(\d+\) received/i, 'hpcore exited due to signal', 'std error:'],
    cause:
      'hpcore was stopped by a signal or an internal error. Signals 2 and 15 are a normal stop; 6 and 11 are a crash.',
    fix: 'If you did not stop it, read the lines above, check memory and disk, and restart it on a current image.',
  },
];
