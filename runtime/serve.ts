import type { App } from './app.js';
import { loadPolicy } from './config.js';
import type { Reply } from './dispatch.js';
import type { Launcher } from './release/launcher.js';
import { programOf } from './release/program.js';
import type { Input } from './request.js';
import type { RoundContext } from './round.js';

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
  const send = async (replies: Reply[]): Promise<void> => {
    for (const { caller, reply } of replies) await ctx.users.find(caller).send(reply);
  };
  const deployed = programOf(app);
  const policy = loadPolicy(app);
  let launcher: Launcher | undefined;
  // Without upgrade keys, it is loaded only to tell a user so.
  if (policy || inputs.some(({ bytes }) => bytes.includes('"release.'))) {
    const { openLauncher } = await import('./release/launcher.js');
    launcher = openLauncher(deployed, policy, ctx, inputs);
  }
  if (launcher) await send(await launcher.begin());

  const program = launcher ? await launcher.open() : deployed;
  const unseal = launcher?.seal();
  const served = await program.serve(ctx, launcher ? launcher.inputs : inputs);
  unseal?.();
  await send(served.replies);
  const hasTriedSwitch = await launcher?.end(served);
  if (served.failure) throw served.failure;
  if (hasTriedSwitch || !served.look) return;
  const unsealAgain = launcher?.seal();
  await served.look();
  unsealAgain?.();
}
