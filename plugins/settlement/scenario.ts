// The scenario of a settled project: a deposit on the local Xahau, the template's way to a payout,
// the payment, and a deposit with no memo. A search starts from it too.
import type { SettlementRequest } from './request.js';

export const SCENARIO_FILE = 'scenario.json';

const PAYEE = 'rHb9CJAWyB4rj91VRWn96DkukG4bwdtyTh';
const USUAL_DROPS = 3_000_000n;
/** Under this limit, a payout would be mostly fee. */
const LEAST_DROPS = 10_000n;
/** Enough for nodes to look, report and be counted, twice over. */
const LEDGERS_TO_SETTLE = 10;

type Sent = [user: string, data: object, refusal?: string];

/** Commands, one a ledger, that spend a deposit of alice's on one payout of `drops` to `to`. */
const STORIES: Record<string, (to: string, drops: string) => Sent[]> = {
  escrow: (beneficiary, amount) => [
    ['alice', { cmd: 'create', beneficiary, amount, releaseLedger: 30 }],
    ['alice', { cmd: 'create', beneficiary: '{{bob.publicKey}}', amount, releaseLedger: 30 }],
    ['alice', { cmd: 'refund', id: 2 }, 'too-early'],
    ['bob', { cmd: 'refund', id: 2 }],
    ['alice', { cmd: 'release', id: 1 }],
  ],
  subscription: (destination, drops) => [
    ['alice', { cmd: 'subscribe', periods: 2, maxDrops: String(2n * BigInt(drops)) }],
    ['admin', { cmd: 'collect', destination }],
  ],
  payment_splitter: (addr, drops) => [
    [
      'admin',
      {
        cmd: 'set-recipients',
        recipients: [
          { addr, weight: 3 },
          { addr: '{{bob.publicKey}}', weight: 1 },
        ],
      },
    ],
    ['alice', { cmd: 'deposit', drops }],
  ],
  streaming_payment: (to, total) => [
    ['alice', { cmd: 'create', to, total, durationLedgers: 1 }],
    ['alice', { cmd: 'create', to: '{{bob.publicKey}}', total, durationLedgers: 7 }],
    ['alice', { cmd: 'cancel', id: 2 }, 'forbidden'],
    ['bob', { cmd: 'claim', id: 2 }],
    ['bob', { cmd: 'claim', id: 1 }],
  ],
  multisig_treasury: (destination, drops) => [
    ['admin', { cmd: 'init', signers: ['{{alice.publicKey}}', '{{bob.publicKey}}'], threshold: 2 }],
    ['alice', { cmd: 'propose', destination, drops }],
    ['mallory', { cmd: 'approve', id: 1 }, 'forbidden'],
    ['bob', { cmd: 'approve', id: 1 }],
  ],
};

function roundsOf(story: Sent[] | undefined, to: string, drops: string): object[] {
  if (!story) {
    const data = { cmd: 'withdraw', destination: to, drops };
    return [{ name: 'withdraw', inputs: [{ user: 'alice', data }] }, { idle: LEDGERS_TO_SETTLE }];
  }
  return [
    ...story.map(([user, data, code]) => ({
      inputs: [{ user, data }],
      expect: [{ user, data: code ? { code } : { ok: true } }],
    })),
    {
      name: 'the cluster pays it, once',
      idle: LEDGERS_TO_SETTLE,
      expectServices: { xahau: { payments: [{ to }] } },
    },
  ];
}

const booksShow = (received: bigint): object => ({
  readonly: true,
  inputs: [{ user: 'alice', data: { cmd: 'books' } }],
  expect: [{ user: 'alice', data: { received: String(received) } }],
});

/** Nothing if settlement could not run, or could pay nothing. */
export function settledScenario(request: SettlementRequest): object | undefined {
  const { template, account, destination, limit } = request;
  if (!account || limit < LEAST_DROPS) return undefined;
  const to = destination?.classic ?? PAYEE;
  const drops = limit < USUAL_DROPS ? limit : USUAL_DROPS;
  const deposited = drops * 3n;
  const price = template === 'subscription' ? { priceDrops: String(drops) } : {};
  const story = Object.hasOwn(STORIES, template) ? STORIES[template] : undefined;
  return {
    version: 1,
    stateFiles: { 'config.override.json': { admin: '{{admin.publicKey}}', ...price } },
    services: {
      xahau: { guardrail: { limitDrops: String(limit < 10n ** 17n ? limit : 10n ** 17n) } },
    },
    rounds: [
      {
        name: 'alice pays in on Xahau',
        services: {
          xahau: {
            fund: [{ account: to }],
            deposit: [{ drops: String(deposited), user: 'alice' }],
          },
        },
        idle: LEDGERS_TO_SETTLE,
      },
      booksShow(deposited),
      ...roundsOf(story?.(to, String(drops)), to, String(drops)),
      {
        name: 'a deposit that names nobody is booked too',
        services: { xahau: { deposit: [{ drops: '1' }] } },
        idle: LEDGERS_TO_SETTLE,
      },
      booksShow(deposited + 1n),
    ],
  };
}
