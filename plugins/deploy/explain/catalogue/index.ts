import { CLIENT } from './client.js';
import { CONFIG } from './config.js';
import { CONSENSUS } from './consensus.js';
import { CONTRACT } from './contract.js';
import { EVDEVKIT } from './evdevkit.js';
import { EVERNODE_CLIENT } from './evernode-client.js';
import { EVERPOCKET } from './everpocket.js';
import { HOST } from './host.js';
import { HPDEVKIT } from './hpdevkit.js';
import { LEASES } from './leases.js';
import { NODE } from './node.js';
import { NPM } from './npm.js';
import { STEPS } from './steps.js';
import { STORAGE } from './storage.js';
import { XAHAU_FAILED } from './xahau-failed.js';
import { XAHAU_REFUSED } from './xahau-refused.js';

export const ENTRIES = [
  CLIENT,
  CONFIG,
  CONSENSUS,
  CONTRACT,
  EVDEVKIT,
  EVERPOCKET,
  HOST,
  HPDEVKIT,
  NODE,
  NPM,
  STEPS,
  STORAGE,
  EVERNODE_CLIENT,
  XAHAU_FAILED,
  XAHAU_REFUSED,
  // After the families, since of two fallbacks for one text the later wins.
  LEASES,
].flat();
