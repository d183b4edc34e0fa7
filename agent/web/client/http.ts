import type { ChatEvent, Failure } from '../../protocol.js';
import { PageError, unreachable } from '../../../web/failure.js';

async function refusalIn(response: Response): Promise<Failure> {
  const body = (await response.json().catch(() => ({}))) as { error?: { data?: Failure } };
  const message = `The server answered with status ${response.status}.`;
  return body.error?.data ?? { code: 'HTTP_ERROR', message };
}

function failUnanswered(): never {
  throw new PageError(unreachable('chat'));
}

export async function post(path: string, body: object, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(`/api/${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
    signal,
  }).catch(failUnanswered);
  if (!response.ok) throw new PageError(await refusalIn(response));
  return response;
}

/** The events of a turn, one a line, as they arrive. */
export async function* readEvents({ body }: Response): AsyncGenerator<ChatEvent> {
  if (!body) return;
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (;;) {
    const { done, value } = await reader.read().catch(failUnanswered);
    if (done) return;
    const lines = (unfinished + value).split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines) yield JSON.parse(line) as ChatEvent;
  }
}
