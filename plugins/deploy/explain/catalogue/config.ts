import type { ErrorEntry } from '../extension-point.js';

/** The HotPocket config, as hpcore, the contract library and the bootstrap contract check it. */
export const CONFIG: readonly ErrorEntry[] = [
  {
    id: 'config-not-json',
    match: [
      'Invalid config file format',
      'Invalid patch config file format',
      'HpCfgJsonFailed',
      'ContractCfgJsonFailed',
    ],
    cause:
      'The HotPocket config (hp.cfg, patch.cfg or the override merged into them) is not valid JSON.',
    fix: 'Remove comments and trailing commas. check_deployment gives the line.',
  },
  {
    id: 'config-field',
    match: [
      'Config validation error',
      'Required config field',
      'Invalid configuration values at',
      'Contract id not specified',
      'Invalid value for contract id',
      /Invalid value for (?:mesh|user) port/i,
    ],
    cause:
      'A field that the HotPocket config needs is missing or has the wrong type. The message names the field or its section.',
    fix: 'Correct that field. roundtime and threshold go under contract.consensus, and updateConfig takes the whole config from getConfig, not a part.',
  },
  {
    id: 'config-version',
    match: ['Config version too old', 'Config HP version missing', 'Malformed version string'],
    cause:
      "The config's hp_version is missing, or belongs to an older HotPocket than the one that runs.",
    fix: 'Make a fresh config with this HotPocket (hpdevkit clean, or hpcore new) and carry your settings over.',
  },
  {
    id: 'config-roundtime',
    match: [
      'Round time must be between',
      'Invalid value for roundtime',
      'InvalidConsensusRoundtime',
      'roundtime must be between',
    ],
    cause: 'contract.consensus.roundtime is missing or out of range.',
    fix: 'Set it to a whole number of milliseconds from 1 to 3600000, such as 2000.',
  },
  {
    id: 'config-stage-slice',
    match: [
      'Stage slice must be between',
      'Invalid value for stage slice',
      'InvalidConsensusStageSlice',
      'stage_slice must be between',
    ],
    cause: 'contract.consensus.stage_slice is missing or out of range.',
    fix: 'Set it to a whole percentage from 1 to 33. The default is 25.',
  },
  {
    id: 'config-threshold',
    match: [
      'Threshold must be between',
      'Invalid value for threshold',
      'InvalidConsensusThreshold',
    ],
    cause: 'contract.consensus.threshold is missing or out of range.',
    fix: 'Set it to a whole percentage of at most 100, such as 80 or 66, not to a fraction.',
  },
  {
    id: 'config-mode',
    match: [
      /Invalid (?:consensus|npl)[ .](?:flag|mode)/i,
      'InvalidConsensusMode',
      'InvalidNplMode',
    ],
    cause: 'contract.consensus.mode or contract.npl.mode has a value that does not exist.',
    fix: 'Set it to "public" or "private".',
  },
  {
    id: 'config-unl-empty',
    match: ['UNL cannot be empty', 'UNL list cannot be empty'],
    cause: 'contract.unl is empty, so no node could vote.',
    fix: "List at least one node's public key. When you remove nodes with updateConfig, keep the live ones.",
  },
  {
    id: 'config-unl-key',
    match: [
      'Error decoding unl list',
      'Invalid UNL public key specified',
      'UNL public key not specified',
      'InvalidUnlPubkey',
      'Unl pubkey invalid',
    ],
    cause: "An entry of contract.unl is not a node's public key.",
    fix: 'Use "ed" and 64 hex digits: the pubkey that acquire printed, not a Xahau address or your user key.',
  },
  {
    id: 'config-environment',
    match: [
      'environment variable should be a string',
      'InvalidEnvFormat',
      'Contract environment config format is invalid',
      "environment variable's type should be a string",
    ],
    cause: 'contract.environment must be an object whose values are all strings.',
    fix: 'Put numbers and booleans in quotes.',
  },
  {
    id: 'config-contract-version',
    match: [
      'Contract version not specified',
      'Contract version is not specified',
      'InvalidVersion',
    ],
    cause: 'contract.version is missing or empty.',
    fix: 'Set it to a string such as "1.0". For updateConfig, change the object from getConfig and pass all of it.',
  },
  {
    id: 'config-limits',
    match: [
      'Invalid round limits',
      'Invalid max input ledger offset',
      /\bInvalid(?:MaxInputLedgerOffset|(?:User|Npl)(?:In|Out)putBytes|Proc[A-Z]\w{3,12})\b/,
    ],
    cause:
      'A value in contract.round_limits, or max_input_ledger_offset, is negative or not a number.',
    fix: 'Use whole numbers. In round_limits, 0 means no limit.',
  },
  {
    id: 'config-keys',
    match: [
      'Signing keys missing',
      'Invalid signing keys',
      'Error decoding hex public key',
      'Error decoding hex private key',
    ],
    cause: "The node's key pair in hp.cfg is missing, is not hex, or does not match.",
    fix: 'Run hpcore rekey <dir>, then put the new public key in the UNL of every node.',
  },
  {
    id: 'config-role',
    match: ['Invalid role.', 'Invalid history mode', "'max_primary_shards' cannot be zero"],
    cause: 'A setting under "node" in the config is not allowed.',
    fix: 'role is "validator" or "observer". history is "full" or "custom", and custom needs history_config.max_primary_shards above 0.',
  },
  {
    id: 'config-log',
    match: [/Invalid (?:hpfs |value for )?(?:loglevel|loggers?)\b/i, 'to enable contract logging'],
    cause: 'A log setting in the config is not allowed.',
    fix: 'log_level is dbg, inf, wrn or err; loggers holds "console" or "file"; and the contract log\'s size and count must be above 0.',
  },
  {
    id: 'config-connections',
    match: [
      'max_known_connections count should not exceed',
      'concurrent_read_requests cannot exceed',
    ],
    cause: 'A connection setting is above its limit.',
    fix: 'Keep mesh.max_known_connections at or below mesh.max_connections, and user.concurrent_read_requests at or below the number in the message.',
  },
  {
    id: 'patch-failed',
    kind: 'symptom',
    match: [
      'Error applying patch config',
      /Appl(?:y)?ing patch file changes after \w+ failed/i,
      'Failed to persist config updates',
      'patch config file.',
    ],
    cause:
      'The agreed config (patch.cfg) could not be read or is invalid, so the node did not apply it.',
    fix: 'Look above for the field. Change the config only through getConfig and updateConfig, which check it.',
  },
];
