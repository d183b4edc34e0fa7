import type { ErrorEntry } from '../extension-point.js';

/** evdevkit, and the bootstrap contract that takes an upload. */
export const EVDEVKIT: readonly ErrorEntry[] = [
  {
    id: 'tenant-secret-unset',
    match: [
      'EV_TENANT_SECRET environment variable has not been set',
      'Tenant secret is missing',
      'Tenant account is not initialized',
    ],
    cause: 'evdevkit has no secret for the Xahau account that pays for leases.',
    fix: 'Export EV_TENANT_SECRET in the shell that runs evdevkit.',
  },
  {
    id: 'user-key-unset',
    match: [
      'EV_USER_PRIVATE_KEY environment variable has not been set',
      'Owner private key is missing',
      'Instance user private key is missing',
    ],
    cause:
      'evdevkit has no HotPocket user key, which is what owns an instance and may upload to it.',
    fix: 'Make one with evdevkit keygen, and export its private key as EV_USER_PRIVATE_KEY.',
  },
  {
    id: 'config-path',
    match: [/config file does not exist in EV_HP_\w+/i],
    cause: 'EV_HP_INIT_CFG_PATH or EV_HP_OVERRIDE_CFG_PATH names a file that does not exist.',
    fix: 'Set it to the absolute path of the JSON file, or unset it.',
  },
  {
    id: 'config-path-json',
    match: [
      /EV_HP_\w{4,8}_CFG_PATH=\S{1,300} - \w{0,12}Error(?:.{0,80}? JSON(?: at position| input)?)?/,
    ],
    cause: 'The file that this variable names is not valid JSON.',
    fix: 'Remove comments, trailing commas and any byte order mark from it.',
  },
  {
    id: 'contract-directory',
    match: [/Contract directory .{0,300}?does not exists?/i, 'Invalid path was provided'],
    cause: 'The contract path is not a folder.',
    fix: 'Build first, and pass the dist folder, not a file in it.',
  },
  {
    id: 'hosts-file',
    match: [
      /Hosts file .{0,300}?does not exists?/i,
      'Preferred Host file path does not exist',
      'Invalid host list file format',
      'No hosts specified to audit',
      'Either host address or file path is required',
      'Host address should be a non-empty string',
    ],
    cause: 'evdevkit was given no hosts, or a hosts file that it cannot read.',
    fix: 'Pass the path of a text file with one host address a line. recommend_hosts with cluster_size writes one.',
  },
  {
    id: 'output-folder',
    match: ['does not exist or is not a directory'],
    cause: 'The folder given for the output does not exist.',
    fix: 'Create it first.',
  },
  {
    id: 'instances-file',
    match: [
      'Instance file path does not exist',
      'Host address and instance name are required',
      'Moment life should be a integer number',
    ],
    cause: 'The file for evdevkit extend is missing or has a bad line.',
    fix: 'Write one host:instance-name a line, with :moments after it as a whole number if you like.',
  },
  {
    id: 'instance-address',
    match: ['Instance IP is missing', 'Instance user port is missing'],
    cause: 'evdevkit has no address for the instance.',
    fix: 'Pass the domain and user_port that acquire printed.',
  },
  {
    id: 'hosts-unusable',
    match: [
      'All hosts are invalid or occupied',
      'No available optimal nodes to acquire',
      'Number of available instances of the preferred hosts is insufficient',
    ],
    cause:
      'Too few hosts in the hosts file are active, registered on this network and have free slots.',
    fix: 'Refresh the file with recommend_hosts, and check EV_NETWORK. Nodes that were created before this line are paid for, and the same command would lease others: the steps of generate_deploy_commands keep them.',
  },
  {
    id: 'evr-limit',
    match: ['Defined EVR limit is insufficient'],
    cause: 'The estimated cost of the cluster is above the limit given with -e.',
    fix: 'Raise the limit, lease fewer moments, or choose cheaper hosts.',
  },
  {
    id: 'life-plan',
    match: [
      /is not applicable in (?:Random|Incremental) life plan/i,
      'Static life plan does not',
      'Invalid cluster node life plan',
      'node life randomization',
      'Moment count for --min-life',
    ],
    cause: 'The options do not fit the life plan (-l) of cluster-create.',
    fix: 'stat takes -m and -e. inc takes only --life-gap. rand needs --min-life above 0 (also when it says "not applicable"), and a --max-life above that by more than the cluster\'s size.',
  },
  {
    id: 'signer-options',
    match: [
      'Invalid signer count',
      'Invalid Signer list',
      'Invalid Quorum',
      'Signer Details file path does not exist',
    ],
    cause: 'A signer option of cluster-create is wrong.',
    fix: "--signer-count is at most the cluster's size, --signer-quorum is a fraction above 0 and up to 1, and --signers is a JSON file of {account, secret, weight} objects.",
  },
  {
    id: 'cluster-partial',
    kind: 'symptom',
    match: [
      'Partial cluster info saved',
      'node creation failed',
      'Error occurred while extending the nodes',
    ],
    cause:
      'cluster-create could not lease or extend a node. What was leased so far is paid for, and is recorded in its cache.',
    fix: 'Fix the reason given beside this line. Do not resume with --recover: it extends every node again, and so pays twice. Note the hosts and names in the cache, extend those that need it one by one, and delete the cache, which holds your private key. The steps of generate_deploy_commands do this themselves.',
  },
  {
    id: 'extension-precision',
    match: ['Decimal precision out of range'],
    cause:
      'The amount has more digits than the ledger holds. evdevkit multiplies the price by the moments in floating point, so 3 x 0.1 is 0.30000000000000004.',
    fix: 'Nothing was paid for the extension. Choose another number of moments (-m); estimate_lease_cost says which work, and a power of two always does. In your own code, pay for a thousandth of a moment more, in at most 15 digits, since the host rounds down.',
  },
  {
    id: 'bootstrap-unavailable',
    match: [
      'Status response is empty',
      'Status check failed',
      'Bootstrap contact is not available',
      'Bootstrap contract is not available',
      'Bootstrap status response check failed',
      'Read request response check failed',
    ],
    cause:
      'The bootstrap contract, which takes uploads, did not answer. A contract has been deployed already, the key is not the one given at acquire, or the instance has no consensus.',
    fix: 'Use the EV_USER_PRIVATE_KEY of the acquire. An upload works only once, so to deploy again take a new lease.',
  },
  {
    id: 'upload-wrong-user',
    match: [
      /(?:Bootstrap contact is not available: )?(?:Input failed\. reason: )?UserNotAllowed/,
      'User not allowed.',
    ],
    cause:
      'The upload was signed with another key than the one that the instance was acquired with.',
    fix: 'Set EV_USER_PRIVATE_KEY to the key that was used for acquire.',
  },
  {
    id: 'input-timeout',
    match: ['Input timeout'],
    cause:
      'The instance gave no answer to an input within two minutes. It is not closing ledgers, the bootstrap contract is gone, or the upload is too large for its limits.',
    fix: "See whether your contract is running already. If not, shrink the bundle, check that the UNL's nodes are up, and try again or on another host.",
  },
  {
    id: 'upload-gave-up',
    kind: 'symptom',
    match: [
      'Max tries for uploading',
      'Error uploading bundle on node',
      'Input submission failed',
      'Input failed. reason',
    ],
    cause: 'The instance did not accept the upload.',
    fix: 'Fix the reason given beside this line, then upload bundle/bundle.zip with evdevkit deploy while the lease lasts.',
  },
  {
    id: 'upload-bin-path',
    match: [
      'BinaryNotFound',
      'BinPathEmpty',
      'Given binary file',
      'bin_path cannot be empty',
      'Binary path cannot be empty',
    ],
    cause: 'bin_path is empty, or names a file that the instance does not have.',
    fix: 'Use /usr/bin/node as the binary and pass the script as its argument: evdevkit bundle dist <pubkey> /usr/bin/node -a index.js.',
  },
  {
    id: 'upload-install-script',
    match: ['InstallScriptFailed', 'install.sh ended with exit code'],
    cause:
      "The bundle's install.sh exited with an error, so the upload was rolled back. On the first node of a multisig cluster-create this is done on purpose.",
    fix: 'Make install.sh exit 0, with Unix line ends, and upload again.',
  },
  {
    id: 'upload-unzip',
    match: ['UnzipFailed', 'Bundle unzip failed', 'BundleFailed', 'Archive failed.'],
    cause:
      'The bundle could not be written or unzipped: it is not a valid zip, or the disk is full.',
    fix: 'Make it again with evdevkit bundle, and upload bundle/bundle.zip itself.',
  },
  {
    id: 'upload-image',
    match: [
      'JqBundleNotFound',
      'jq utility not found',
      'SyscallFailed',
      'ScriptFailed',
      'PeerListUpdateFailed',
      /\b(?:HpCfg|ContractCfg)(?:Read|Create|Write)Failed/,
    ],
    cause:
      'The bootstrap contract could not install the upload, because a tool is missing from the image or a file could not be written. The upload was not applied.',
    fix: 'Use the default instance image and upload again. If it repeats, choose another host.',
  },
  {
    id: 'bootstrap-still-running',
    match: ['InvalidMessageType', 'Bootstrap contract is online'],
    cause:
      'The instance is still running the bootstrap contract, which understands only status and upload.',
    fix: 'Upload your contract with evdevkit deploy before you send it inputs.',
  },
  {
    id: 'upload-too-large',
    match: ['RangeError: offset is out of bounds'],
    cause:
      'Data did not fit its buffer. In an upload, the bundle is over the 17 MB that BSON can encode, as when the whole project is bundled with its node_modules. A host takes only 10 MiB.',
    fix: 'Pass only the dist folder that ncc built. check_deployment measures its zipped size.',
  },
];
