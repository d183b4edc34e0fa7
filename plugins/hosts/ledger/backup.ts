// The ledger as a second opinion on OnLedger, which must cost little when no server answers.
import { isToolError, KernelError } from '../../../core/index.js';
import type { Services } from '../services.js';
import { PUBLIC_ONLEDGER_URL, type HostsSettings } from '../settings.js';
import type { Target } from './networks.js';
import { recentSnapshot, type Snapshot } from './snapshot.js';

const FIRST_ANSWER_MS = 3000;
const SILENCE_TTL_MS = 30_000;

export const NO_SERVER_NAMED =
  'No Xahau server was asked: with an OnLedger URL of your own, set EVERNODE_MCP_XAHAU_URL too.';

/** Whoever names an index of their own, and no Xahau server, has not asked for a public one. */
export const mayBackUp = ({ onledgerUrl, xahauUrl }: HostsSettings): boolean =>
  xahauUrl !== undefined || new URL(onledgerUrl).origin === PUBLIC_ONLEDGER_URL;

/** Gives up soon on a server that is silent, and does not wait for it again for a while. */
export async function reachBackup({ cache }: Services, target: Target): Promise<Snapshot> {
  const key = target.server.cacheKey('silent');
  const silence = await cache.get<{ message: string; hint?: string }>(key);
  if (silence) throw new KernelError('HTTP_TIMEOUT', silence.message, silence);
  try {
    return await recentSnapshot({ ...target, server: target.server.impatient(FIRST_ANSWER_MS) });
  } catch (error) {
    if (isToolError(error) && error.code === 'HTTP_TIMEOUT') {
      await cache.set(key, { message: error.message, hint: error.hint }, SILENCE_TTL_MS);
    }
    throw error;
  }
}

/** For when OnLedger has answered already: not even a quota is waited out for long. */
export const reachBackupSoon = (services: Services, target: Target): Promise<Snapshot> =>
  target.server.within(FIRST_ANSWER_MS, (server) => reachBackup(services, { ...target, server }));
