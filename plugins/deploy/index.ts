import { definePlugin } from '../../core/index.js';

export default definePlugin({ id: 'deploy', apiVersion: 1 });
