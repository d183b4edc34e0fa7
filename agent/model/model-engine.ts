import { randomUUID } from 'node:crypto';
import { stepCountIs, streamText, type JSONValue, type LanguageModel, type ModelMessage } from 'ai';
import { clip } from '../../core/index.js';
import { createModel, describeModelError, type ModelChoice } from '../../models/index.js';
import { createRedactor } from '../../secrets/index.js';
import type { Engine, Mind, Turn } from '../engine.js';
import type { ToolCall, ToolOutcome } from '../protocol.js';
import { classify, type Line } from './classifier.js';
import { forModel, toolSetFor } from './model-tools.js';
import { wireName } from './portable-schema.js';
import { mainPrompt } from './prompts.js';

const MAX_STEPS = 8;
const MAX_OUTPUT_TOKENS = 8192;
const STEP_TIMEOUT_MS = 600_000;
const EXCHANGES_KEPT = 12;
const LINES_FOR_CLASSIFIER = 6;

interface Model {
  choice: ModelChoice;
  model: LanguageModel;
}

interface Models {
  main: Model;
  classifier: Model;
  maxSteps: number;
}

/**
 * A provider signs its thinking for one system prompt, tool list and history, and refuses it under
 * any other. Those change from turn to turn, so thinking is replayed only within its own turn.
 */
function withoutThinking(message: ModelMessage): ModelMessage[] {
  if (message.role !== 'assistant' || typeof message.content === 'string') return [message];
  const content = message.content.filter(({ type }) => type !== 'reasoning');
  return content.length > 0 ? [{ ...message, content }] : [];
}

class ModelMind implements Mind {
  /** Kept by whole exchange, so that no tool result is ever parted from its call. */
  private exchanges: ModelMessage[][] = [];
  private lines: Line[] = [];

  constructor(private readonly models: Models) {}

  isRelevant(turn: Turn): Promise<boolean> {
    const { model, choice } = this.models.classifier;
    return classify(model, turn, this.lines).catch((error: unknown) => {
      throw describeModelError(error, choice);
    });
  }

  async respond(turn: Turn): Promise<void> {
    const { main, maxSteps } = this.models;
    const question: ModelMessage = { role: 'user', content: turn.message };
    let answers: ModelMessage[] = [];
    let hasActed = false;
    let spoken = '';
    const say = (text: string): void => {
      spoken += text;
      turn.say(text);
    };
    const result = streamText({
      model: main.model,
      system: mainPrompt(turn.situation()),
      messages: [...this.exchanges.flat(), question],
      tools: toolSetFor(turn),
      stopWhen: stepCountIs(maxSteps),
      maxOutputTokens: MAX_OUTPUT_TOKENS,
      abortSignal: turn.signal,
      timeout: { stepMs: STEP_TIMEOUT_MS },
      onStepFinish: ({ response }) => void (answers = response.messages.flatMap(withoutThinking)),
      // Errors also arrive as parts of the stream. Without this, the SDK prints them.
      onError: () => undefined,
    });
    try {
      for await (const part of result.fullStream) {
        if (part.type === 'error') throw part.error;
        if (part.type === 'abort' && !turn.signal.aborted) throw new Error('it took too long');
        if (part.type === 'tool-call') hasActed = true;
        if (part.type === 'text-start' && spoken) say('\n');
        if (part.type === 'text-delta') say(part.text);
        if (part.type !== 'finish') continue;
        if (part.finishReason === 'tool-calls')
          say(`\nI stopped after ${maxSteps} steps. Ask me to go on if there is more to do.`);
        if (part.finishReason === 'length') say('\n(The reply was cut off at its length limit.)');
        if (!hasActed && !spoken.trim())
          throw new Error(`its reply was empty (${part.finishReason})`);
      }
    } catch (error) {
      throw describeModelError(error, main.choice);
    } finally {
      if (answers.length > 0) this.remember([question, ...answers], turn.message, spoken);
    }
  }

  /** The result goes in as a tool's, never as the person's words or the assistant's. */
  witness(given: string, ran: ToolCall, outcome: ToolOutcome): void {
    const [label, { name, args }] = createRedactor().result([given, ran] as const);
    const call = { toolCallId: `page_${randomUUID().slice(0, 8)}`, toolName: wireName(name) };
    const input = Object.fromEntries(
      Object.entries(args).filter(([key]) => key !== 'source' && key !== 'files'),
    );
    const output = { type: 'json' as const, value: forModel(outcome) as JSONValue };
    const messages: ModelMessage[] = [
      { role: 'user', content: label },
      { role: 'assistant', content: [{ type: 'tool-call', ...call, input }] },
      { role: 'tool', content: [{ type: 'tool-result', ...call, output }] },
      { role: 'assistant', content: 'The result is on the page.' },
    ];
    this.remember(messages, label, `(ran ${name})`);
  }

  overhear(message: string, reply: string): void {
    this.remember(
      [
        { role: 'user', content: message },
        { role: 'assistant', content: reply },
      ],
      message,
      reply,
    );
  }

  private remember(exchange: ModelMessage[], asked: string, answered: string): void {
    const lines: Line[] = [
      { from: 'person', text: clip(asked, 500) },
      // A question comes at the end of a reply.
      { from: 'assistant', text: answered.slice(-500) },
    ];
    this.exchanges = [...this.exchanges, exchange].slice(-EXCHANGES_KEPT);
    this.lines = [...this.lines, ...lines].slice(-LINES_FOR_CLASSIFIER);
  }
}

export async function createModelEngine(options: {
  main: ModelChoice;
  classifier: ModelChoice;
  maxSteps?: number;
}): Promise<Engine> {
  const { main, classifier, maxSteps = MAX_STEPS } = options;
  const models: Models = {
    main: { choice: main, model: await createModel(main) },
    classifier: { choice: classifier, model: await createModel(classifier) },
    maxSteps,
  };
  return {
    info: { kind: 'model', main: main.modelId, classifier: classifier.modelId },
    startConversation: () => new ModelMind(models),
  };
}
