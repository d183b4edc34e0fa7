import type { Rule } from '../rule.js';
import { childProcess } from './child-process.js';
import { directoryOrder } from './directory-order.js';
import { engineVersion } from './engine-version.js';
import { fileMetadata } from './file-metadata.js';
import { filesystem } from './filesystem.js';
import { garbageCollection } from './garbage-collection.js';
import { installPath } from './install-path.js';
import { localeTimezone } from './locale-timezone.js';
import { networkIo } from './network-io.js';
import { nodeEnv } from './node-env.js';
import { nodeIdentity } from './node-identity.js';
import { nplOrder } from './npl-order.js';
import { nplTimeout } from './npl-timeout.js';
import { race } from './race.js';
import { randomness } from './randomness.js';
import { sqlClockRandom } from './sql-clock-random.js';
import { timers } from './timers.js';
import { uninitialisedMemory } from './uninitialised-memory.js';
import { wallClockTime } from './wall-clock-time.js';

export const flowRules: readonly Rule[] = [
  childProcess,
  directoryOrder,
  engineVersion,
  fileMetadata,
  filesystem,
  garbageCollection,
  installPath,
  localeTimezone,
  networkIo,
  nodeEnv,
  nodeIdentity,
  nplOrder,
  nplTimeout,
  race,
  randomness,
  sqlClockRandom,
  timers,
  uninitialisedMemory,
  wallClockTime,
];
