import { defineErrors } from '../../core/index.js';

export const DeployError = defineErrors({
  ADDRESS_NOT_ALLOWED: 'A server that others can reach was asked to connect to a private address.',
});
