// What a search tries on the local Xahau.
import type { Chance } from '../../hotpocket/index.js';
import { LIES, type Deposit, type ServerFault, type Step } from './schema.js';

function deposit(chance: Chance): Deposit {
  const drops = chance.pick(['1', '1000000', '5000000', '20000000', '100000000', '100000000']);
  const user = chance.user();
  if (chance.below(4) > 0) return { drops, user };
  return chance.pick<Deposit>([
    { drops },
    { drops, tag: chance.below(100) },
    { drops, user, type: 'Remit' },
    { drops, user, delivered: '1' },
  ]);
}

/** A cluster is not meant to outlive many liars, so a lie is told to one node, and ends the last. */
function serverFaults(chance: Chance, nodes: number): ServerFault[] {
  const node = chance.below(nodes) + 1;
  const honest = chance.pick<ServerFault>([
    { lag: chance.pick([1, 3, 30]) },
    { keeps: chance.pick([2, 512]) },
    { down: true },
    { hang: true },
    { busy: true },
    { delayMs: 3000 },
    { omit: [chance.pick(['InvoiceID', 'delivered_amount', 'DestinationTag', 'Memos'])] },
    { dropsSubmissions: true },
    { losesSubmitReplies: true },
  ]);
  const isForAll = !honest.omit && chance.below(3) === 0;
  return chance.pick([
    [],
    [isForAll ? honest : { node, ...honest }],
    [{ node, lie: chance.pick(LIES) }],
  ]);
}

export function suggest(chance: Chance, kind: 'event' | 'fault', nodes: number): Step {
  if (kind === 'event') return { deposit: [deposit(chance)] };
  return chance.below(8) === 0
    ? { load: chance.pick([1, 3, 1000]) }
    : { servers: serverFaults(chance, nodes) };
}
