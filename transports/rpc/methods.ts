import { isRecord } from '../../core/config/merge.js';
import { KernelError } from '../../core/errors.js';
import type { Kernel } from '../../core/kernel.js';
import type { Call } from '../../core/registry/call.js';
import type { CallOrigin } from '../../core/registry/tool-registry.js';
import { clip } from '../../core/text.js';

type Params = Record<string, unknown>;
type Method = (kernel: Kernel, params: Params, call: Call, origin: CallOrigin) => object;

function text(params: Params, field: string): string {
  const value = params[field];
  if (typeof value === 'string') return value;
  throw new KernelError('INVALID_PARAMS', `params.${field} must be a string.`);
}

function argumentsOf(params: Params): Params {
  const args = params.arguments ?? {};
  if (isRecord(args)) return args;
  throw new KernelError('INVALID_PARAMS', 'params.arguments must be an object.');
}

function textArguments(params: Params): Record<string, string> {
  const args = argumentsOf(params);
  if (Object.values(args).every((value) => typeof value === 'string')) {
    return args as Record<string, string>;
  }
  throw new KernelError('INVALID_PARAMS', "A prompt's arguments must all be strings.");
}

const METHODS = new Map<string, Method>([
  ['ping', () => ({})],
  [
    'tools/list',
    ({ registry }, { _meta }) => ({
      tools: isRecord(_meta) && _meta.examples === true ? registry.listInFull() : registry.list(),
    }),
  ],
  [
    'tools/call',
    ({ registry }, params, call, origin) =>
      registry.call(text(params, 'name'), argumentsOf(params), call, origin),
  ],
  ['resources/list', ({ content }) => ({ resources: content.listResources() })],
  ['resources/templates/list', () => ({ resourceTemplates: [] })],
  [
    'resources/read',
    ({ content }, params, call) => content.readResource(text(params, 'uri'), call),
  ],
  ['prompts/list', ({ content }) => ({ prompts: content.listPrompts() })],
  [
    'prompts/get',
    ({ content }, params, call) =>
      content.getPrompt(text(params, 'name'), textArguments(params), call),
  ],
]);

/** The methods that every transport serves. Gives a result, or a promise of one. */
export function dispatch(
  kernel: Kernel,
  { method, params = {} }: { method: string; params?: unknown },
  call: Call,
  origin: CallOrigin,
): object {
  const run = METHODS.get(method);
  if (!run) {
    throw new KernelError('METHOD_NOT_FOUND', `No method is named "${clip(method)}".`, {
      hint: `The methods are: ${[...METHODS.keys()].join(', ')}.`,
    });
  }
  if (!isRecord(params)) throw new KernelError('INVALID_PARAMS', 'params must be an object.');
  return run(kernel, params, call, origin);
}

export function progressTokenOf(params: unknown): string | number | undefined {
  const token = isRecord(params) && isRecord(params._meta) ? params._meta.progressToken : undefined;
  return typeof token === 'string' || typeof token === 'number' ? token : undefined;
}
