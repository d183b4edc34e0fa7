// One node, in this process, with its state in a temporary folder. It tests a contract's logic.
// Whether several nodes agree is a job for `evernode-mcp simulate` and `fuzz`.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { witnessesOf, type App } from './app.js';
import type { Json, NodeKeys } from './contract.js';
import { openState } from './inspect.js';
import { runRound } from './round.js';
import type { Session } from './session.js';
import { deriveKeys } from './port/keys.js';
import { look } from './witness/observe.js';
import { subjectOf, writeReport } from './witness/report.js';
import { Requests, type Request } from './witness/requests.js';

const CONTRACT_ID = 'test';
const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');

/** The public key of a user with any name. */
export function keyOf(name: string): string {
  return `ed${sha256(name)}`;
}

export type Sent = [user: string, message: unknown];

export interface NodeOptions {
  /** The size of the UNL. */
  nodes?: number;
}

export class TestNode {
  app: App;
  ledger = 0;
  readonly folder: string = fs.mkdtempSync(join(tmpdir(), 'contract-test-'));
  readonly nodes: NodeKeys[];
  private saved: Session | undefined;

  constructor(app: App, { nodes = 3 }: NodeOptions = {}) {
    this.app = app;
    this.nodes = Array.from({ length: nodes }, (_, index) => deriveKeys('node', String(index)));
  }

  /** Runs one round, and gives the replies. Text is sent as it is. */
  async round(pairs: Sent[], { readonly = false }: { readonly?: boolean } = {}): Promise<Json[]> {
    const inputs = pairs.map(([user, message]) => ({
      caller: keyOf(user),
      bytes: Buffer.from(typeof message === 'string' ? message : JSON.stringify(message)),
    }));
    if (!readonly) this.ledger += 1;
    const { ledger, nodes } = this;
    const agreed = {
      lclSeqNo: ledger,
      lclHash: sha256(`${ledger}`),
      timestamp: Date.UTC(2026, 0) + ledger * 2000,
      unl: { list: () => nodes },
    };
    const self = { ...(nodes[0] as NodeKeys), contractId: CONTRACT_ID, readonly };
    const home = process.cwd();
    process.chdir(this.folder);
    try {
      const ctx = readonly ? self : { ...self, ...agreed };
      const { replies, saved } = await runRound(this.app, ctx, inputs);
      this.saved = saved ?? this.saved;
      return replies.map(({ reply }) => reply);
    } finally {
      process.chdir(home);
    }
  }

  async send(user: string, message: unknown): Promise<Json> {
    return (await this.round([[user, message]]))[0] as Json;
  }

  async read(user: string, message: unknown): Promise<Json> {
    return (await this.round([[user, message]], { readonly: true }))[0] as Json;
  }

  /** Runs an idle round in the given ledger. */
  async skipTo(ledger: number): Promise<void> {
    this.ledger = ledger - 1;
    await this.round([]);
  }

  /** The saved state, as invariants see it. */
  inspect(): ReturnType<typeof openState> {
    return openState((file) => {
      const path = join(this.folder, file);
      return fs.existsSync(path) ? fs.readFileSync(path, 'utf8') : undefined;
    });
  }

  /** The input in which node `index` says that it saw `value`. */
  report(index: number, request: Request, value: unknown): Sent {
    const seen: [string, unknown] = [subjectOf(CONTRACT_ID, request), value];
    return [`node ${index}/${request.number}`, writeReport(this.nodes[index] as NodeKeys, [seen])];
  }

  requests(kind: string): Request[] {
    return new Requests(this.inspect().store, this.ledger).list(kind);
  }

  /**
   * Runs a round in which the nodes report on the open requests of a kind. `seen` is the value, or
   * a function of the node's index and the request; undefined is silence. Without it, they observe.
   */
  async witness(kind: string, seen?: unknown): Promise<void> {
    const witness = witnessesOf(this.app)[kind];
    if (!witness) throw new Error(`The contract has no witness "${kind}".`);
    const reports: Sent[] = [];
    for (const request of this.requests(kind)) {
      for (const [index, keys] of this.nodes.entries()) {
        let value = typeof seen === 'function' ? await seen(index, request) : seen;
        if (seen === undefined && this.saved)
          value = await look(this.saved, witness, request, keys);
        if (value !== undefined) reports.push(this.report(index, request, value));
      }
    }
    await this.round(reports);
  }

  close(): void {
    fs.rmSync(this.folder, { recursive: true, force: true });
  }
}
