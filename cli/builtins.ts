import type { BuiltinPlugins } from '../core/plugin/load.js';

export const BUILTINS: BuiltinPlugins = {
  hotpocket: () => import('../plugins/hotpocket/index.js'),
  templates: () => import('../plugins/templates/index.js'),
  determinism: () => import('../plugins/determinism/index.js'),
  settlement: () => import('../plugins/settlement/index.js'),
  hosts: () => import('../plugins/hosts/index.js'),
  deploy: () => import('../plugins/deploy/index.js'),
  simulator: () => import('../plugins/simulator/index.js'),
  evm: () => import('../plugins/evm/index.js'),
};

/** The rest are opt-in: the simulator runs the caller's code, and evm needs optional packages. */
export const DEFAULT_PLUGINS = ['templates', 'determinism', 'settlement', 'hosts', 'deploy'];

/** These have no tools, and load whenever a plugin needs them. */
export const LIBRARY_PLUGINS = ['hotpocket'];

/** Opt-in on a server alone: naming one of their commands is choice enough. */
export const COMMAND_PLUGINS = ['simulator'];
