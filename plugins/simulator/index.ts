import { definePlugin } from '../../core/index.js';

export default definePlugin({ id: 'simulator', apiVersion: 1 });
