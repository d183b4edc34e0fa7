// The end of a lease destroys the state, and with it the record of whose the money is.
import path from 'node:path';
import type { Finding } from '../../hotpocket/index.js';
import type { Upload } from './project.js';
import { contractSettings } from './settings.js';

const MOMENT_MS = 3_600_000;
const DEFAULT_ROUND_MS = 2000;
/** What the templates take when their config does not say. */
const DEFAULT_IN_SOURCE = /\bmaxPromiseLedgers: optional\(integer\(1\), ([\d_]+)\)/;

/** Compares the lease with the longest time for which a contract on the runtime's books is bound. */
export function checkPromises(upload: Upload, moments?: number, roundtime?: unknown): Finding[] {
  const inSource = (name: string): string => path.posix.join(upload.root, 'src', name);
  const read = (name: string): string | undefined =>
    upload.folder.read(inSource(name))?.toString().trim();
  if (moments === undefined || !upload.folder.stat(inSource('runtime/money-commands.js')))
    return [];
  const settings = {
    maxPromiseLedgers: DEFAULT_IN_SOURCE.exec(read('contract.js') ?? read('contract.ts') ?? '')
      ?.at(1)
      ?.replaceAll('_', ''),
    ...contractSettings(upload),
  } as Record<string, unknown>;
  const roundMs = typeof roundtime === 'number' ? roundtime : DEFAULT_ROUND_MS;

  return ['maxPromiseLedgers', 'periodLedgers'].flatMap((name): Finding[] => {
    const hours = Math.ceil((Number(settings[name]) * roundMs) / MOMENT_MS);
    if (!(hours > moments)) return [];
    const fitting = Math.floor((moments * MOMENT_MS) / roundMs / 2);
    return [
      {
        rule: 'promise-outlives-lease',
        severity: 'high',
        file: inSource('config.json'),
        line: 1,
        column: 1,
        snippet: `${name} ${Number(settings[name])}, moments ${moments}`,
        why: `The contract takes money for up to ${hours} hours, and the lease ends after ${moments}. Its end destroys the books.`,
        fix: `Lease more than ${hours} moments, or set "${name}" to ${fitting}, which is half of this lease. Extend the lease while the contract is open, and send wind-down that long before its end.`,
      },
    ];
  });
}
