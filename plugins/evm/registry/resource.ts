import { defineResource } from '../../../core/index.js';
import { SERVICES } from '../context.js';

export const deployedContracts = defineResource({
  uri: 'evm://deployed-contracts',
  name: 'deployedContracts',
  title: 'Deployed contracts',
  description: 'The contract registry, with each ABI.',
  mimeType: 'application/json',
  inject: SERVICES,
  async read(context) {
    const { readRegistry } = await import('./registry.js');
    const { updatedAt = null, records } = readRegistry(context);
    return JSON.stringify({ schemaVersion: 1, updatedAt, count: records.length, records }, null, 2);
  },
});
