import {
  clip,
  defineErrors,
  KernelError,
  type HttpResponse,
  type ToolError,
} from '../../core/index.js';

export const EvmError = defineErrors({
  AMBIGUOUS_NETWORK: 'The name fits several networks. The hint lists them.',
  AMBIGUOUS_CONTRACT: 'The name or the source fits several contracts. The hint lists them.',
  AMBIGUOUS_FUNCTION: 'The name fits several overloads. The hint lists them.',
  MISSING_ARGUMENTS: 'The contract, the token or the arguments of its function were not given.',
  MISSING_SENDER: 'The transaction cannot be simulated without `userAddress`.',
  UNKNOWN_NETWORK: 'No network has that name or chain id.',
  WRONG_CHAIN: 'The node serves another chain than the one asked for.',
  CONTRACT_NOT_FOUND: 'No such contract is registered, or deployed on that network.',
  NO_EXPLORER: 'The answer needs a block explorer, and the network has none.',
  WOULD_REVERT: 'The call would fail. The message has the decoded reason.',
  INSUFFICIENT_FUNDS: 'The sender cannot cover the amount and the fee.',
  COMPILE_FAILED: 'The Solidity source does not compile.',
  NOT_MINED: 'The transaction is still pending. Try again.',
  NOT_DEPLOYED: 'The transaction did not deploy the contract to be registered.',
  REGISTRY_CORRUPT: 'The contract registry cannot be read. It is left as it is.',
});

/** A question for the person. Clients may read the choices from the hint, so its form is fixed. */
export function ambiguous(
  code: 'AMBIGUOUS_NETWORK' | 'AMBIGUOUS_CONTRACT' | 'AMBIGUOUS_FUNCTION',
  question: string,
  choices: readonly string[],
): ToolError {
  const hint = `Choose one of: ${choices.join(', ')}.`;
  return new EvmError(code, question, { hint });
}

/** Text from a chain or a service, as one short line that cannot hide or reorder its neighbours. */
export function oneLine(text: string, maxLength = 200): string {
  return clip(text.replace(/[\p{Cc}\p{Cf}\s]+/gu, ' ').trim(), maxLength);
}

interface Service {
  name: string;
  /** The setting that holds its key. */
  keySetting: string;
}

export function rateLimited(service: Service, detail: string, retryAfter?: string): ToolError {
  const wait = /^\d+$/.test(retryAfter ?? '') ? `${retryAfter} s` : 'a little';
  return new KernelError('RATE_LIMITED', `${service.name} is limiting requests (${detail}).`, {
    hint: `Wait ${wait} and try again. ${service.keySetting} can raise the limit.`,
  });
}

/** The error for a reply whose HTTP status is not a success. */
export function httpFailure(service: Service, response: HttpResponse, reason?: string): ToolError {
  const { status, headers } = response;
  const detail = `HTTP ${status}${reason ? `: ${oneLine(reason)}` : ''}`;
  if (status === 429) return rateLimited(service, detail, headers['retry-after']);
  let hint = 'Try again later.';
  if (status === 402) hint = `The quota or credit of ${service.keySetting} is spent.`;
  else if (status < 500) hint = `Check ${service.keySetting} and the service's URL.`;
  return new KernelError('SERVICE_FAILED', `${service.name} refused the request (${detail}).`, {
    hint,
  });
}

/** The reply as JSON, or undefined if it is something else. */
export function jsonOf(response: HttpResponse): unknown {
  try {
    return response.json();
  } catch {
    return undefined;
  }
}
