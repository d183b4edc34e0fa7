import { definePlugin } from '../../core/index.js';

export default definePlugin({ id: 'hosts', apiVersion: 1 });
