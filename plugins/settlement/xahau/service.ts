import {
  describeIssues,
  isRecord,
  KernelError,
  parseForgiving,
  parseJsonFile,
} from '../../../core/index.js';
import { defineOutsideService } from '../../hotpocket/index.js';
import { ACCOUNT_PLACEHOLDER } from '../networks.js';
import { setupSchema, type Setup } from './schema.js';

const CONFIG_FILE = 'xahau/config.json';
const FROM_CONFIG = ['account', 'networkId', 'servers', 'quorum'];

function setupIn(file: Buffer): Setup {
  const config = parseJsonFile(file, CONFIG_FILE);
  const given = Object.entries(isRecord(config) ? config : {}).filter(
    ([name, value]) =>
      FROM_CONFIG.includes(name) && value !== null && value !== ACCOUNT_PLACEHOLDER,
  );
  const fields = Object.fromEntries(given);
  const result = parseForgiving(setupSchema, fields);
  if (result.success) return result.data;
  throw new KernelError(
    'INVALID_FILE',
    `${CONFIG_FILE} is not valid: ${describeIssues(result.error, fields)}`,
    {
      hint: 'Its fields are listed in docs/settlement.md.',
    },
  );
}

/** A local Xahau, for a project with settlement or a scenario that asks for one. */
export const xahau = defineOutsideService({
  name: 'xahau',
  setup: setupSchema,
  async open(site, setup) {
    const file = site.read(CONFIG_FILE);
    if (!file && !setup) return undefined;
    const { openXahau } = await import('./open.js');
    return openXahau(site, { ...(file && setupIn(file)), ...setup });
  },
});
