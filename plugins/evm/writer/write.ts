import type { ModelMessage } from 'ai';
import { importOptional } from '../../../core/index.js';
import {
  ModelError,
  chooseModel,
  createModel,
  describeModelError,
  noModelError,
  type ModelChoice,
} from '../../../models/index.js';
import { maskSecrets } from '../../../secrets/index.js';
import type { Compilation } from '../compiler/compile.js';
import { errorsIn, listErrors } from '../compiler/solc.js';
import type { Context } from '../context.js';
import { saveFile } from '../data-folder.js';
import { oneLine } from '../errors.js';
import { auditTask, compileTask } from '../tasks.js';
import type { WriteOutput } from '../tools/write-contract.js';

const MAX_ATTEMPTS = 3;
const MAX_OUTPUT_TOKENS = 16_000;
const INSTRUCTIONS = [
  'You write one Solidity file that does what the user asks.',
  'Start it with an SPDX licence line and "pragma solidity ^0.8.24;". Give it one deployable contract.',
  'You may import from @openzeppelin/contracts, version 5, and from nowhere else.',
  'Restrict privileged functions, update state before external calls, and check their results.',
  'Reply with the whole file in one ```solidity block, and nothing else.',
].join('\n');

/** The longest fenced block, or the whole reply if it is bare code. */
function sourceIn(reply: string): string | undefined {
  const blocks = [...reply.matchAll(/^[ \t]*```.*\r?\n([^]*?)(?:^[ \t]*```|$(?![^]))/gm)].map(
    ([, code = '']) => code,
  );
  const [source = reply] = blocks.sort((a, b) => b.length - a.length);
  return /\bcontract\s+[\w$]+[^{;]{0,500}\{/.test(source) ? `${source.trim()}\n` : undefined;
}

async function ask(
  choice: ModelChoice,
  messages: ModelMessage[],
  abortSignal: AbortSignal,
): Promise<string> {
  // In turn: the two share packages, which jest's loader cannot link for both at once.
  const { generateText } = await importOptional(() => import('ai'));
  const model = await createModel(choice);
  try {
    const { text } = await generateText({
      model,
      system: INSTRUCTIONS,
      messages,
      maxOutputTokens: MAX_OUTPUT_TOKENS,
      abortSignal,
    });
    return text;
  } catch (error) {
    throw describeModelError(error, choice);
  }
}

function problemWith({ messages, builds }: Compilation): string | undefined {
  if (errorsIn(messages).length > 0) return `It does not compile:\n${listErrors(messages)}`;
  return builds.length === 0 ? 'It has no contract that can be deployed.' : undefined;
}

interface Draft {
  source: string;
  compilation: Compilation;
  attempts: number;
}

/** The first draft that compiles, or else the last one. */
async function draftContract(
  request: string,
  choice: ModelChoice,
  context: Context,
): Promise<Draft> {
  const messages: ModelMessage[] = [{ role: 'user', content: maskSecrets(request) }];
  let draft: Draft | undefined;
  let reply = '';
  for (let attempts = 1; attempts <= MAX_ATTEMPTS; attempts++) {
    context.progress({
      progress: attempts,
      total: MAX_ATTEMPTS,
      message: `Writing draft ${attempts}`,
    });
    reply = await ask(choice, messages, context.signal);
    const source = sourceIn(reply);
    let problem: string | undefined = 'That holds no Solidity contract.';
    if (source) {
      const compilation = await context.workers.run(
        compileTask,
        { source, evmVersion: 'cancun' },
        context,
      );
      draft = { source, compilation, attempts };
      problem = problemWith(compilation);
    }
    if (!problem) break;
    messages.push(
      { role: 'assistant', content: reply || '(nothing)' },
      { role: 'user', content: `${problem}\nSend the whole corrected file.` },
    );
  }
  if (draft) return draft;
  throw new ModelError(
    'MODEL_FAILED',
    `The model wrote no contract in ${MAX_ATTEMPTS} attempts. It said: "${oneLine(reply)}"`,
    {
      hint: 'Describe what the contract should do.',
    },
  );
}

export async function writeWithModel(request: string, context: Context): Promise<WriteOutput> {
  const choice = chooseModel(context.settings, 'main');
  if (!choice) throw noModelError();
  const { source, compilation, attempts } = await draftContract(request, choice, context);
  const problem = problemWith(compilation);
  const contractName =
    compilation.builds.at(-1)?.contractName ??
    /^\s*contract\s+([\w$]+)/m.exec(source)?.[1] ??
    'Contract';
  const findings = problem
    ? []
    : (await context.workers.run(auditTask, { source }, context)).findings;
  const saved = await saveFile(context.config, {
    folder: 'generated',
    label: `generated-${contractName}`,
    extension: 'sol',
    text: source,
  });
  const warning = problem
    ? `The model's last draft was saved, but not audited. ${problem}`
    : 'A model wrote this contract. It compiles and went through the built-in audit, which is no proof: review and test it before you deploy.';
  return {
    contractName,
    ...saved,
    source,
    compiled: !problem,
    attempts,
    model: choice.modelId,
    messages: compilation.messages,
    findings,
    warning,
  };
}
