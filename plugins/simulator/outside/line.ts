import { z } from '../../../core/index.js';
import type { Chain } from '../cluster/chain.js';
import { sha256 } from '../scenario/keys.js';
import { refusalOf, type SignedInput } from '../user-port/intake.js';
import { Session, type Link, type Port } from '../user-port/session.js';
import { ServedSocket, type Delivery, type Reply } from './socket.js';
import type { World } from './world.js';

const REFUSED: Reply = { status: 0, contentType: '', body: '', delayMs: 1, fault: 'down' };

/** `asker` is the public key of the node whose view is wanted: a rerun may borrow another's. */
export const outsideCall = z.object({
  type: z.literal('outside'),
  asker: z.string(),
  url: z.string().refine((url) => URL.canParse(url)),
  request: z.object({ method: z.string(), body: z.string() }).optional(),
  socket: z.object({ id: z.int(), data: z.string() }).optional(),
});

/** What one run did to the world. It counts only if the run was a node's own, in a ledger. */
export interface Deeds {
  effects: [service: string, effect: unknown][];
  inputs: SignedInput[];
}

/** Answers one run's calls to the outside, from the world as it was when the ledger began. */
export class Line {
  readonly deeds: Deeds = { effects: [], inputs: [] };
  private readonly sockets = new Map<number, ServedSocket>();
  private readonly connected = new Map<string, ServedSocket | undefined>();

  constructor(
    private readonly world: World,
    private readonly chain: Chain,
    private readonly node: number,
  ) {}

  take({ asker, url: text, request, socket }: z.output<typeof outsideCall>): Reply | Delivery {
    const node = this.world.nodes.findIndex(({ publicKey }) => publicKey === asker) + 1;
    const url = new URL(text);
    if (request) return this.ask(node, url, request.method, request.body);
    const { id = 0, data = '' } = socket ?? {};
    const served =
      this.sockets.get(id) ??
      new ServedSocket({
        request: (method, path, body) =>
          URL.canParse(path, text) ? this.ask(node, new URL(path, url), method, body) : REFUSED,
        upgrade: (link) => (this.world.serves(url) ? undefined : this.connect(link, id)),
      });
    this.sockets.set(id, served);
    return served.take(Buffer.from(data, 'base64'));
  }

  private ask(node: number, url: URL, method: string, body: string): Reply {
    const answered = this.world.answer({ node, url, method, body });
    if (answered?.effect !== undefined)
      this.deeds.effects.push([answered.service, answered.effect]);
    return answered?.reply ?? REFUSED;
  }

  private connect(link: Link, id: number): (message: Buffer) => void {
    const { world, chain, node, deeds } = this;
    const port: Port = {
      keys: world.nodes[node - 1] as Port['keys'],
      chain: () => chain,
      voteStatus: () => 'synced',
      peers: () => [],
      join: (_, key) => {
        if (this.connected.get(key)?.isOpen) return false;
        this.connected.set(key, this.sockets.get(id));
        return true;
      },
      submit(input) {
        const refusal = refusalOf(input, deeds.inputs, chain, world.state.nonces[node - 1] ?? {});
        if (!refusal) deeds.inputs.push(input);
        return refusal;
      },
      // A contract that waited for either would hold up the round that is to answer it.
      read: () => undefined,
      ledger: () => undefined,
    };
    const challenge = sha256(`${chain.hash} ${node} ${id}`).toString('hex', 0, 16);
    const session = new Session(port, link, challenge);
    return (message) => session.receive(message);
  }
}
