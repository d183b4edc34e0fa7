import type { ChildProcess } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { clip, type ToolError } from '../../../core/index.js';
import type { Closed, Engine } from '../cluster/engine.js';
import { SimulatorError } from '../errors.js';
import type { World } from '../outside/world.js';
import { INVARIANTS_FILE, type Project } from '../project/project.js';
import type { Violation } from '../report.js';
import { readAsset, writeBootScript } from '../runtime/boot-script.js';
import type { Outcome } from '../runtime/job.js';
import { differingPaths, STATE } from '../runtime/tree.js';
import type { Codec } from '../scenario/values.js';

export type Broken = Omit<Violation, 'round'>;

/** An item of the `history` that invariants get, as JSON. */
export interface Ledger extends Sent {
  seqNo?: number;
  restoredTo?: number;
}

interface Sent {
  id: number;
  text: string;
}

/** What an exported state does not bring with it. */
export interface Gaps {
  /** Then the first item of the history is a stand-in. */
  history: boolean;
  services: string[];
}

/** An invariant that looked into a gap, so that neither its yes nor its no counts. */
export interface Doubt {
  invariant: string;
  lacks: string;
  /** If it did not hold. */
  message?: string;
}

interface Answer {
  doubts?: Doubt[];
  names?: string[];
  violation?: Broken;
  error?: string;
}

const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*['"](\.\.?\/[^'"]+)['"]/g;
const MAX_HELD_CHARS = 64 * 2 ** 20;
const MAX_MESSAGE_CHARS = 1000;
const MEMORY_MB = 1024;
const PATIENCE_MS = 20_000;
let ledgerCount = 0;
const viewTexts = new WeakMap<object, Sent>();

const invalid = (why: string): ToolError =>
  new SimulatorError(
    'INVALID_INVARIANTS',
    `${INVARIANTS_FILE} cannot be used: ${clip(why, 500)}.`,
    {
      hint: 'It is an ES module, and each named export is a synchronous function. See docs/fuzz.md.',
    },
  );

export function ledgerFor(closed: Closed, codec: Codec): Ledger {
  const { outcomes, vote, after, restoredTo } = closed;
  const users = outcomes[0]?.job.ledger.users ?? [];
  const messages = (bytesOf: (index: number) => Buffer[]): object[] =>
    users.flatMap(({ key }, index) =>
      bytesOf(index).map((bytes) => ({ user: key, data: codec.decode(bytes) })),
    );
  const text = JSON.stringify({
    ledger: after.chain.seqNo,
    inputs: messages((index) => users[index]?.inputs.map(({ bytes }) => bytes) ?? []),
    outputs: messages((index) => vote?.outputs?.outputs[index] ?? []),
    isDisturbed: closed.isDisturbed || undefined,
    isRestored: restoredTo !== undefined || undefined,
  });
  return { id: ledgerCount++, text, seqNo: after.chain.seqNo, restoredTo };
}

/** A history is that of the state, so a restore takes out the ledgers that it undid. */
export function addToHistory(history: Ledger[], ledger: Ledger): Ledger[] {
  while ((history.at(-1)?.seqNo ?? 0) > (ledger.restoredTo ?? Infinity)) history.pop();
  history.push(ledger);
  return history;
}

/** Copies the file, and the project's files that it imports. Gives the copy. */
function copyInto(folder: string, project: Project, source: Buffer): string {
  // Its name alone makes it an ES module, in any project.
  const main = INVARIANTS_FILE.replace(/js$/, 'mjs');
  const files = new Map([[main, source]]);
  const add = (name: string): void => {
    const content = name.startsWith('../') || files.has(name) ? undefined : project.read(name);
    if (content) files.set(name, content);
  };
  for (const [name, content] of files) {
    for (const [, target = ''] of content.toString().matchAll(RELATIVE_IMPORT)) {
      const base = path.posix.join(path.posix.dirname(name), target);
      for (const ending of ['', '.js', '.json', '/index.js']) add(base + ending);
    }
  }
  add('package.json');
  for (const [name, content] of files) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return path.join(folder, main);
}

/** A project's own rules. They run in a sandboxed process, which ends with the engine. */
export class Invariants {
  names: string[] = [];
  /** One for each such invariant. */
  doubts: Doubt[] = [];
  private readonly waiting: ((answer: Answer) => void)[] = [];
  private readonly held = new Set<string | number>();
  private heldChars = 0;
  private readonly lastHistory: Ledger[] = [];
  private failure?: string;
  private readonly timer: NodeJS.Timeout;

  private constructor(private readonly child: ChildProcess) {
    const giveUp = (): void => {
      if (this.waiting.length > 0)
        this.fail(`an invariant did not return in ${PATIENCE_MS / 1000} s`);
    };
    this.timer = setTimeout(giveUp, PATIENCE_MS).unref();
    child.on('message', (answer: Answer) => {
      this.timer.refresh();
      this.waiting.shift()?.(answer);
    });
    for (const event of ['exit', 'error']) child.on(event, () => this.fail('its process ended'));
  }

  /** Gives nothing if the project has no such file. */
  static async open({ project, workspace }: Engine, gaps?: Gaps): Promise<Invariants | undefined> {
    const source = project.read(INVARIANTS_FILE);
    if (!source) return undefined;
    const script = path.join(workspace.root, 'check-invariants.cjs');
    fs.writeFileSync(script, readAsset('check-invariants.js'));
    const file = copyInto(workspace.addFolder('invariants'), project, source);
    const child = workspace.spawn(script, {
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      flags: [
        `--require=${writeBootScript(workspace.root, 'invariants')}`,
        `--max-old-space-size=${MEMORY_MB}`,
      ],
    });
    const invariants = new Invariants(child);
    invariants.names = (await invariants.ask({ url: pathToFileURL(file).href, gaps })).names ?? [];
    return invariants;
  }

  /** The first invariant that this state and history break, if one does. */
  async check(
    { job: { before }, after: state }: Outcome,
    history: readonly Ledger[],
    world: World,
  ): Promise<Broken | undefined> {
    const forget = this.heldChars > MAX_HELD_CHARS;
    if (forget) this.held.clear();
    if (forget) this.heldChars = 0;
    const added: [string | number, string][] = [];
    const send = <Id extends string | number>(id: Id, content: Buffer | string): Id => {
      if (this.held.has(id)) return id;
      this.held.add(id);
      this.heldChars += content.length;
      added.push([id, content.toString()]);
      return id;
    };
    const files = [...state].flatMap(([name, { digest, content }]) =>
      content && name.startsWith(`${STATE}/`)
        ? [[name.slice(STATE.length + 1), send(digest, content)]]
        : [],
    );
    const changed = differingPaths(before, state).flatMap((name) => {
      const { digest, content } = before.get(name) ?? {};
      if (!name.startsWith(`${STATE}/`)) return [];
      return [[name.slice(STATE.length + 1), digest && content ? send(digest, content) : null]];
    });
    // A long run would otherwise send its whole history again for each ledger.
    let shared = 0;
    while (!forget && shared < history.length && history[shared] === this.lastHistory[shared])
      shared++;
    const ledgers = history.slice(shared).map(({ id, text }) => send(id, text));
    this.lastHistory.splice(shared);
    for (const ledger of history.slice(shared)) this.lastHistory.push(ledger);
    const services = Object.entries(world.views()).map(([name, view]) => {
      const sent = viewTexts.get(view) ?? { id: ledgerCount++, text: JSON.stringify(view) };
      viewTexts.set(view, sent);
      return [name, send(sent.id, sent.text)];
    });
    const { violation, doubts = [] } = await this.ask({
      forget,
      added,
      files,
      changed,
      shared,
      ledgers,
      services,
    });
    this.doubts = doubts.map((each) => ({
      ...each,
      message: each.message && clip(each.message, MAX_MESSAGE_CHARS),
    }));
    return violation && { ...violation, message: clip(violation.message, MAX_MESSAGE_CHARS) };
  }

  private async ask(message: object): Promise<Answer> {
    const answer = await new Promise<Answer>((settle) => {
      if (this.failure) return settle({ error: this.failure });
      if (this.waiting.push(settle) === 1) this.timer.refresh();
      return this.child.send(message);
    });
    if (answer.error) throw invalid(answer.error.replace(/(?:file:\/\/)?\S*\/invariants\//g, ''));
    return answer;
  }

  private fail(why: string): void {
    this.failure ??= why;
    clearTimeout(this.timer);
    this.child.kill('SIGKILL');
    for (const settle of this.waiting.splice(0)) settle({ error: this.failure });
  }
}
