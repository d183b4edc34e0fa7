// What has happened, as the rounds of a scenario.
import { isUtf8 } from 'node:buffer';
import { isDeepStrictEqual } from 'node:util';
import { MAX_LEDGERS } from '../limits.js';
import { definedIn } from '../run-scenario.js';
import type { Round } from '../scenario/schema.js';
import type { Codec } from '../scenario/values.js';

/** Of a long idle stretch that must be cut, the ledgers that still run at each end. */
const IDLE_KEPT = 10;

export type Lapse = Pick<Round, 'skip' | 'advanceMs' | 'services'>;

/** The most readable form that gives the same bytes again. */
export function inputOf(
  user: string,
  bytes: Buffer,
  codec: Codec,
): NonNullable<Round['inputs']>[number] {
  const data = codec.decode(bytes);
  if (data != null && codec.encode(data).equals(bytes)) return { user, data };
  if (isUtf8(bytes)) return { user, data: bytes.toString() };
  return { user, data: bytes.toString('base64'), encoding: 'base64' };
}

/** A read round with no input closes no ledger, so it holds what happened between two. */
export const addLapse = (rounds: Round[], lapse: Lapse): unknown =>
  rounds.push({ readonly: true, ...lapse });

export function addLedger(
  rounds: Round[],
  { inputs = [], connected = [], down = [] }: Round,
): void {
  const some = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);
  const idle = connected.filter((key) => !inputs.some(({ user }) => user === key));
  const setting = definedIn({ connected: some(idle), down: some(down) });
  const own = inputs.length > 0 ? { inputs } : { idle: 1 };
  const last = rounds.at(-1);
  const isSameSetting = isDeepStrictEqual(
    definedIn({ connected: last?.connected, down: last?.down }),
    setting,
  );
  if (last?.readonly) {
    rounds.splice(-1, 1, definedIn({ ...last, readonly: undefined, ...setting, ...own }));
  } else if (last?.idle && own.idle && isSameSetting) {
    rounds.splice(-1, 1, { ...last, idle: last.idle + 1 });
  } else {
    rounds.push({ ...setting, ...own });
  }
}

/** The rounds, with long idle stretches skipped if there are more ledgers than `simulate` runs. */
export function withinLimit(rounds: readonly Round[]): Round[] {
  if (rounds.reduce((sum, { idle = 1 }) => sum + idle, 0) <= MAX_LEDGERS) return [...rounds];
  return rounds.flatMap((round): Round | Round[] => {
    const { idle = 0, connected, down } = round;
    if (idle <= 2 * IDLE_KEPT) return round;
    const rest = definedIn({ skip: idle - 2 * IDLE_KEPT, idle: IDLE_KEPT, connected, down });
    return [{ ...round, idle: IDLE_KEPT }, rest];
  });
}
