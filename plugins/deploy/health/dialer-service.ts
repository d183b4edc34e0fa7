import { createToken, defineService } from '../../../core/index.js';
import type { Dialer } from './dialer.js';

export const DIALER = createToken<Promise<Dialer>>('deploy.dialer');

export const dialerService = defineService({
  token: DIALER,
  create: async () => new (await import('./dialer.js')).Dialer(),
  dispose: async (dialer) => (await dialer).close(),
});
