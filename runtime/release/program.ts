// What a launcher and a release know of each other. The launcher is as old as the deployment, and
// a release may be built years later, so nothing here may change without a new LAUNCHER.
import { witnessesOf, type App } from '../app.js';
import type { Reply } from '../dispatch.js';
import type { Input } from '../request.js';
import { runRound, type RoundContext } from '../round.js';
import type { Session } from '../session.js';
import type { Change } from '../storage/disk.js';
import { isDue, openRequests } from '../witness/requests.js';
import type { Policy } from './policy.js';

export const LAUNCHER = 'evernode-dapp-runtime/launcher/1';

export interface Served {
  replies: Reply[];
  /** Set if the round could not run. The replies then say so. */
  failure?: unknown;
  /** Whether users cannot leave in this ledger. */
  keepsUsersIn?(): boolean;
  /** What the node does by itself, after the replies. */
  look?(): Promise<void>;
}

/** `code` and `error` are the same on every node. `cause` need not be. */
export interface Failure {
  code: string;
  error: string;
  cause?: unknown;
}

/** The state as new code would leave it, with nothing written yet. */
export interface Prepared {
  changes: Change[];
  policy: Policy | false | undefined;
}

export interface Program {
  serve(ctx: RoundContext, inputs: Input[]): Promise<Served>;
  prepare(ctx: RoundContext): Promise<Prepared | Failure>;
}

/** What a launcher sets while it loads a release. */
export interface Reception {
  /** The release's own config.override.json. */
  override: Buffer | null;
  program?: Program;
}

/** Whether this code's own entry would let a launcher load it. */
export const entry: { handsOver: boolean } = { handsOver: false };
/** A global is all that two bundles share. */
export const receptions = globalThis as unknown as Record<string, Reception | undefined>;

function keepsUsersIn({ contract }: App, { state, facts }: Session): boolean {
  try {
    return contract.keepsUsersIn?.(state, facts.ledger) === true;
  } catch (error) {
    // Or faulty code could never be replaced.
    console.error(error);
    return false;
  }
}

export function programOf(app: App): Program {
  return {
    async serve(ctx, inputs) {
      const { replies, failure, saved } = await runRound(app, ctx, inputs);
      if (!saved) return { replies, failure };
      const look = async (): Promise<void> => {
        const witnesses = witnessesOf(app);
        const open = openRequests(saved.store).list();
        if (!open.some(([, { request }]) => isDue(witnesses, request, saved.facts.ledger))) return;
        // Most ledgers have nothing to look at, and need not load the network code.
        const { witness } = await import('../witness/observe.js');
        const keys = { publicKey: ctx.publicKey, privateKey: ctx.privateKey };
        await witness(saved, witnesses, keys);
      };
      return {
        replies,
        keepsUsersIn: () => keepsUsersIn(app, saved),
        look: openRequests(saved.store).size > 0 ? look : undefined,
      };
    },
    async prepare(ctx) {
      const { prepare } = await import('./prepare.js');
      return prepare(app, ctx);
    },
  };
}

/** True if a launcher is loading this code as a release. The entry must then start nothing. */
export function handOver(app: App): boolean {
  entry.handsOver = true;
  const reception = receptions[LAUNCHER];
  if (reception) reception.program = programOf({ ...app, override: reception.override });
  return reception !== undefined;
}
