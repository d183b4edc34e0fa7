import { definePlugin } from '../../core/index.js';

export default definePlugin({ id: 'templates', apiVersion: 1 });
