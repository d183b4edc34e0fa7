import { clip, ToolError, type HttpResponse } from '../../core/index.js';

/** A question for the person. Clients may read the choices from the hint, so its form is fixed. */
export function ambiguous(
  subject: 'NETWORK' | 'CONTRACT' | 'FUNCTION',
  question: string,
  choices: readonly string[],
): ToolError {
  const hint = `Choose one of: ${choices.join(', ')}.`;
  return new ToolError(`AMBIGUOUS_${subject}`, question, { hint });
}

/** Text from a chain or a service, as one short line that cannot hide or reorder its neighbours. */
export function oneLine(text: string, maxLength = 200): string {
  return clip(text.replace(/[\p{Cc}\p{Cf}\s]+/gu, ' ').trim(), maxLength);
}

interface Service {
  name: string;
  /** The code of a failure other than a rate limit. */
  code: string;
  /** The setting that holds its key. */
  keySetting: string;
}

export function rateLimited(service: Service, detail: string, retryAfter?: string): ToolError {
  const wait = /^\d+$/.test(retryAfter ?? '') ? `${retryAfter} s` : 'a little';
  return new ToolError('RATE_LIMITED', `${service.name} is limiting requests (${detail}).`, {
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
  return new ToolError(service.code, `${service.name} refused the request (${detail}).`, { hint });
}

/** The reply as JSON, or undefined if it is something else. */
export function jsonOf(response: HttpResponse): unknown {
  try {
    return response.json();
  } catch {
    return undefined;
  }
}
