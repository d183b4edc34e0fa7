import { definePlugin } from '../../core/index.js';

export default definePlugin({ id: 'evm', apiVersion: 1 });
