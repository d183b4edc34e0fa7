import { witnessesOf, type App } from './app.js';
import type { Input } from './request.js';
import { runRound, type RoundContext } from './round.js';
import { isDue, openRequests } from './witness/requests.js';

interface User {
  publicKey: string;
  inputs: unknown[];
  send(message: unknown): Promise<void>;
}

/** What hotpocket-nodejs-contract gives a contract. */
export interface Context extends RoundContext {
  users: { list(): User[]; find(key: string): User; read(input: unknown): Promise<Buffer> };
}

/** Runs one round on a node: decides and saves, replies, and only then looks outside. */
export async function serve(app: App, ctx: Context): Promise<void> {
  const inputs: Input[] = [];
  for (const user of ctx.users.list()) {
    for (const input of user.inputs) {
      inputs.push({ caller: user.publicKey, bytes: await ctx.users.read(input) });
    }
  }
  const { replies, failure, saved } = await runRound(app, ctx, inputs);
  for (const { caller, reply } of replies) await ctx.users.find(caller).send(reply);
  if (failure) throw failure;
  if (!saved) return;
  const witnesses = witnessesOf(app);
  const open = openRequests(saved.store).list();
  if (!open.some(([, { request }]) => isDue(witnesses, request, saved.facts.ledger))) return;
  // Most ledgers have nothing to look at, and need not load the network code.
  const { witness } = await import('./witness/observe.js');
  await witness(saved, witnesses, { publicKey: ctx.publicKey, privateKey: ctx.privateKey });
}
