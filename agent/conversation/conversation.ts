import { toErrorInfo } from '../../core/errors.js';
import { createRedactor, findSecrets } from '../../secrets/index.js';
import type { Engine, Mind, Situation, Turn } from '../engine.js';
import type {
  Failure,
  Json,
  Network,
  SourceFile,
  ToolCall,
  ToolOutcome,
  Wallet,
} from '../protocol.js';
import type { ToolClient } from '../tool-client.js';
import { answerCards } from './answer-cards.js';
import { Cards } from './cards.js';
import { codeTakenBy, filledIn, hasScenario, withDefaults } from './defaults.js';
import { isOpenToGuests, signInRequired } from './guests.js';
import { isPrepared } from './make-card.js';
import { findPastedCode } from './pasted-code.js';
import { Subjects } from './subjects.js';
import { Transcript } from './transcript.js';
import { TypedAddresses } from './typed-addresses.js';

const MAX_CALLS_PER_TURN = 24;
const REFUSAL =
  'Sorry, that is outside what I can help with. I work with EVM chains (balances, prices, transfers, contracts and audits) and with HotPocket contracts on Evernode.';

const withheld = (kind: string): string =>
  `That message seems to hold ${kind}, so I dropped it, and no model saw it. Send it again without that. I never need a private key or a recovery phrase: your wallet signs.`;
const redactor = createRedactor();

export interface Services {
  engine: Engine;
  client: ToolClient;
  networks: readonly Network[];
}

const isQuestion = ({ code }: Failure): boolean => /^(AMBIGUOUS|MISSING)_/.test(code);

/** One person's chat: their transcript, their cards, and an engine's memory of both. */
export class Conversation {
  readonly transcript = new Transcript();
  readonly cards: Cards;
  private readonly mind: Mind;
  private readonly subjects = new Subjects();
  private readonly typed = new TypedAddresses();

  constructor(
    private readonly services: Services,
    private readonly wallet: () => Wallet | undefined,
  ) {
    this.cards = new Cards(this.transcript, services.networks);
    this.mind = services.engine.startConversation();
  }

  async send(message: string, signal: AbortSignal): Promise<void> {
    const [secret] = findSecrets(message);
    if (secret) {
      this.transcript.add({ kind: 'user', text: '(withheld)' });
      return this.transcript.say(withheld(secret.kind));
    }
    this.typed.note(message);
    const lastReply = this.transcript.sinceLastMessage();
    this.transcript.add({ kind: 'user', text: message });
    const settled = answerCards(message, lastReply, this.cards, this.transcript);
    if (settled?.hasCancelled) this.mind.overhear(message, 'Cancelled. Nothing was sent.');
    if (settled) return;
    this.subjects.startTurn();
    const paste = findPastedCode(message);
    if (paste) this.subjects.paste(paste);
    const turn = this.startTurn(message, paste?.words ?? message, signal);
    try {
      if (await this.mind.isRelevant(turn)) await this.mind.respond(turn);
      else turn.say(REFUSAL);
    } catch (error) {
      if (!signal.aborted) this.transcript.add({ kind: 'failure', error: toErrorInfo(error) });
    }
  }

  /** Runs tools that the person chose on the page, such as a deployment from its form. */
  async run(label: string, calls: readonly ToolCall[], signal: AbortSignal): Promise<void> {
    this.transcript.add({ kind: 'user', text: redactor.message(label) });
    this.subjects.startTurn();
    for (const call of calls) this.mind.witness(label, call, await this.callTool(call, signal));
  }

  /** A call for the page's own use, which leaves no mark on the transcript. */
  async query({ name, args }: ToolCall, signal: AbortSignal): Promise<ToolOutcome> {
    const { client } = this.services;
    const tool = client.find(name);
    if (!tool)
      return { error: { code: 'UNKNOWN_TOOL', message: `The tool ${name} is not loaded.` } };
    if (!this.wallet() && !isOpenToGuests(tool)) return { error: signInRequired(name) };
    return client.call({ name, args }, signal);
  }

  settleCard(id: string, hash: string | undefined): void {
    this.cards.settle(id, hash);
    const report = hash
      ? `I signed the transaction in my wallet. Its hash is ${hash}.`
      : 'I did not sign the transaction.';
    this.mind.overhear(report, 'Noted.');
  }

  private situation(): Situation {
    const wallet = this.wallet();
    const network = this.services.networks.find(({ chainId }) => chainId === wallet?.chainId);
    return {
      wallet: wallet && { ...wallet, network: network?.networkName },
      subjects: this.subjects.list(),
      hasScenario: hasScenario(this.subjects.find('project')),
    };
  }

  private startTurn(message: string, words: string, signal: AbortSignal): Turn {
    let calls = 0;
    const tooMany = {
      code: 'TOO_MANY_CALLS',
      message: `One message may use at most ${MAX_CALLS_PER_TURN} tool calls.`,
    };
    return {
      message,
      words,
      signal,
      tools: this.services.client.tools,
      situation: () => this.situation(),
      say: (text) => this.transcript.say(text),
      callTool: async (call) =>
        ++calls > MAX_CALLS_PER_TURN
          ? { error: tooMany }
          : this.callTool(call, signal, this.doubtsAbout(call)),
      ask: (text, choices) => void this.transcript.add({ kind: 'question', text, choices }),
      showForm: (call, text, asked) => this.showForm(call, text, asked),
      download: (label) => this.download(label),
      openUpload: (purpose, label) => {
        const offersLast = purpose !== 'check' && this.services.engine.info.kind === 'model';
        const held = (label ?? offersLast) ? this.subjects.find('solidity', label) : undefined;
        this.transcript.emit({
          type: 'upload',
          purpose,
          file: held?.code as SourceFile | undefined,
        });
      },
      offerNetwork: (name) => this.offerNetwork(name, signal),
    };
  }

  private showForm(call: ToolCall, text: string, asked: string[]): void {
    const tool = this.services.client.find(call.name);
    if (!tool) return;
    const { properties = {}, required = [] } = tool.inputSchema;
    const known = withDefaults(tool, {}, this.wallet(), undefined);
    const hidden = call.subject
      ? [...filledIn(tool), 'dir', 'detail'].filter((field) => !(field in call.args))
      : [];
    const defaults = Object.entries({
      ...known,
      ...(known.networkName ? { networkName: this.situation().wallet?.network } : {}),
    });
    const inputSchema = {
      type: 'object' as const,
      properties: Object.fromEntries(
        Object.entries(properties).filter(([field]) => !hidden.includes(field)),
      ),
      required: [...required, ...asked.filter((field) => field === 'networkName')],
    };
    const args = {
      ...Object.fromEntries(defaults.filter(([field]) => !asked.includes(field))),
      ...call.args,
    };
    this.transcript.add({ kind: 'form', ...call, args, text, inputSchema, asked });
  }

  private download(label: string): void {
    const {
      source = '',
      fileName = 'index.js',
      files,
    } = this.subjects.find(undefined, label)?.code ?? {};
    const name = label.replace(/ \(.*/, '').replace(/[^\w.-]+/g, '-');
    this.transcript.say(`Downloading ${label}.\n`);
    this.transcript.emit({ type: 'download', name, files: files ?? { [fileName]: source } });
  }

  private async offerNetwork(networkName: string, signal: AbortSignal): Promise<ToolOutcome> {
    const outcome = await this.query({ name: 'listNetworks', args: { networkName } }, signal);
    const [network] = (outcome.output?.networks ?? []) as Network[];
    if (network) this.transcript.add({ kind: 'switch', network });
    if (outcome.error && !this.askIfQuestion(outcome.error))
      this.transcript.add({ kind: 'failure', error: outcome.error });
    return outcome;
  }

  private async callTool(
    { name, args: given, subject: label }: ToolCall,
    signal: AbortSignal,
    warnings: readonly string[] = [],
  ): Promise<ToolOutcome> {
    const tool = this.services.client.find(name);
    const wallet = this.wallet();
    const kind = tool && codeTakenBy(tool);
    const known = this.subjects.noteInput({ name, args: given, subject: label }, kind) ?? label;
    const held = kind && !given.dir ? this.subjects.find(kind, known) : undefined;
    // The page draws the whole result, where a call on a folder would give a brief one.
    const isBrief = given.dir !== undefined && tool?.inputSchema.properties?.detail;
    const asked = isBrief ? { ...given, detail: 'full' } : given;
    const args = tool ? withDefaults(tool, asked, wallet, held) : asked;
    const call = {
      name,
      args,
      subject: held && this.subjects.show(held),
    };
    const entry = this.transcript.add({ kind: 'tool', ...redactor.result(call) });
    const outcome = await this.query(call, signal);
    this.transcript.changed(Object.assign(entry, outcome));
    if (outcome.error) {
      this.askIfQuestion(outcome.error);
      return outcome;
    }
    this.subjects.noteOutput(call, outcome.output);
    const error = isPrepared(outcome.output)
      ? this.showCard(outcome.output, wallet, warnings)
      : undefined;
    if (error) this.transcript.add({ kind: 'failure', error });
    return error ? { error } : outcome;
  }

  /** A model can be talked into an address by whatever it reads. The interpreter cannot. */
  private doubtsAbout({ args }: ToolCall): string[] {
    if (this.services.engine.info.kind !== 'model') return [];
    return this.typed
      .strangersIn(args, this.wallet()?.account)
      .map((address) => `The assistant chose ${address}; you did not type it. Check it first.`);
  }

  private showCard(
    output: Json,
    preparedFor: Wallet | undefined,
    warnings: readonly string[],
  ): Failure | undefined {
    if (!preparedFor) return signInRequired('A transaction');
    try {
      this.cards.add(output, preparedFor, warnings);
    } catch (error) {
      return toErrorInfo(error);
    }
    // The wallet may have changed while the tool ran.
    if (this.wallet() !== preparedFor) this.cards.walletChanged(this.wallet());
    return undefined;
  }

  /** A model puts a tool's question in its own words; the interpreter passes it on. */
  private askIfQuestion(error: Failure): boolean {
    if (!isQuestion(error) || this.services.engine.info.kind === 'model') return false;
    const choices = /^Choose one of: (.*)\.$/s.exec(error.hint ?? '')?.[1]?.split(', ');
    const text = choices ? error.message : [error.message, error.hint].join(' ').trim();
    this.transcript.add({ kind: 'question', text, choices: choices ?? [] });
    return true;
  }
}
