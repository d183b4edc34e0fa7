// What a search tries on the local Xahau.
import type { Chance, StepKind } from '../../hotpocket/index.js';
import { toHex } from './apply.js';
import { LIES, type Deposit, type ServerFault, type Step } from './schema.js';
import { FAUCET } from './steps.js';
import type { Ledger } from './types.js';

export interface Scene {
  ledger: Ledger;
  account: string;
  nodes: number;
  /** The hosts' URLs, one for each. */
  servers: string[];
  keyOf(user: string): string;
}

function deposit(chance: Chance): Deposit {
  const drops = chance.pick(['1', '1000000', '5000000', '20000000', '100000000', '100000000']);
  const user = chance.user();
  if (chance.below(4) > 0) return { drops, user };
  return chance.pick<Deposit>([
    { drops },
    { drops, tag: chance.below(100) },
    { drops, user, type: 'Remit' },
    { drops, user, tokens: 32 },
    { drops, user, delivered: '1' },
  ]);
}

/** A payee makes their payments fail or cost more, stops doing so, or shows who speaks for them. */
function payeeStep(chance: Chance, payee: string, { account, keyOf }: Scene): Step {
  const Memos = [{ Memo: { MemoData: toHex(`link ${keyOf(chance.user())}`) } }];
  const link = {
    TransactionType: 'Payment',
    Account: payee,
    Destination: account,
    Amount: '1',
    Memos,
  };
  return chance.pick<Step>([
    { fund: [{ account: payee, requiresTag: true }] },
    { fund: [{ account: payee, hookFee: chance.pick([500, 200_000]) }] },
    { fund: [{ account: payee, requiresTag: false, hookFee: 0 }] },
    { fund: [{ account: payee, drops: '1000' }], send: [link] },
  ]);
}

/** A cluster outlives few liars, so a lie is told to one node or by one of three servers. */
function serverFaults(chance: Chance, { nodes, servers }: Scene): ServerFault[] {
  const url = servers.length > 2 ? servers[chance.below(servers.length * 2)] : undefined;
  const where = url ? { url } : { node: chance.below(nodes) + 1 };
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
    [isForAll ? honest : { ...where, ...honest }],
    [{ ...where, lie: chance.pick(LIES) }],
  ]);
}

export function suggest(chance: Chance, kind: StepKind, scene: Scene): Step {
  if (kind === 'outage') return { servers: [{ down: true }] };
  const payees = Object.keys(scene.ledger.accounts).filter(
    (address) => address !== FAUCET && address !== scene.account,
  );
  if (kind === 'refusal')
    return { fund: payees.map((account) => ({ account, requiresTag: true })) };
  const payee = payees[chance.below(payees.length * 3 + 1)];
  if (kind === 'event')
    return payee ? payeeStep(chance, payee, scene) : { deposit: [deposit(chance)] };
  return chance.below(8) === 0
    ? { load: chance.pick([1, 3, 1000]) }
    : { servers: serverFaults(chance, scene) };
}
