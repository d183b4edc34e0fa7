import { definePlugin } from '../../core/index.js';

export default definePlugin({ id: 'settlement', apiVersion: 1 });
