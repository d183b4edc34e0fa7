// A server that fails, or says that its quota is spent, is left alone for twice as long each time.
// This is one node's own note, outside the state.
import fs from 'node:fs';
import { isObject, own } from '../fields.js';
import { parseObject } from '../request.js';

const FILE = '../xahau-servers.json';
const MAX_REST_LEDGERS = 32;

export interface Rest {
  /** The ledger in which it failed, and for how many it is not asked. */
  since: number;
  ledgers: number;
}

export type Rests = Record<string, Rest>;

export function readRests(): Rests {
  const saved = fs.existsSync(FILE) ? parseObject(fs.readFileSync(FILE, 'utf8')) : undefined;
  return Object.fromEntries(
    Object.entries(saved ?? {}).filter(([, rest]) => isObject(rest)),
  ) as Rests;
}

export function isResting(rests: Rests, url: string, ledger: number): boolean {
  const rest = own(rests, url);
  return rest !== undefined && ledger >= rest.since && ledger < rest.since + rest.ledgers;
}

export function noteResults(rests: Rests, ledger: number, good: string[], bad: string[]): void {
  const kept = Object.entries(rests).filter(([url]) => !good.includes(url));
  const added = bad.map((url) => {
    const ledgers = Math.min(MAX_REST_LEDGERS, 2 * (own(rests, url)?.ledgers ?? 1));
    return [url, { since: ledger, ledgers }];
  });
  const text = JSON.stringify(Object.fromEntries([...kept, ...added]));
  if (text !== JSON.stringify(rests)) fs.writeFileSync(FILE, text);
}
