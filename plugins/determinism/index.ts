import { definePlugin } from '../../core/index.js';

export default definePlugin({ id: 'determinism', apiVersion: 1 });
