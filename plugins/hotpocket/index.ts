// What HotPocket is, said once for every plugin that needs it. It has no tools.
import { definePlugin } from '../../core/index.js';
import { ProjectError } from './errors.js';

export * from './config.js';
export * from './consensus.js';
export * from './errors.js';
export * from './finding.js';
export * from './host-state.js';
export * from './lease.js';

export default definePlugin({ id: 'hotpocket', apiVersion: 1, errors: ProjectError });
