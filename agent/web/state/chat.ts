import type { ChatEvent, Json, ToolCall } from '../../protocol.js';
import { downloadCode } from '../../../web/download.js';
import { toFailure } from '../../../web/failure.js';
import { readEvents } from '../client/http.js';
import { alert, attempt, report } from '../../../web/alert.js';
import { confirmCard } from './cards.js';
import { dialog, show } from './navigation.js';
import { catchUp, request, updateSession } from './session.js';
import { dropReceipts } from './transactions.js';
import { appendText, putEntry, turn } from './transcript.js';

const MAX_LABEL_LENGTH = 300;
const BUSY_RETRIES = 6;
const BUSY_PAUSE_MS = 500;

function apply(event: ChatEvent): void {
  if (event.type === 'entry') putEntry(event.entry);
  else if (event.type === 'text') appendText(event.id, event.text);
  else if (event.type === 'upload') dialog.value = { purpose: event.purpose, file: event.file };
  else if (event.type === 'download') downloadCode(event.name, event.files);
  else void attempt(() => confirmCard(event.id));
}

/** The server needs a moment to wind up a turn that was just stopped. */
async function startTurn(path: string, body: object, signal: AbortSignal): Promise<Response> {
  for (let retries = BUSY_RETRIES; ; retries--) {
    try {
      return await request(path, body, signal);
    } catch (error) {
      if (retries === 0 || toFailure(error).code !== 'BUSY') throw error;
      await new Promise((resolve) => setTimeout(resolve, BUSY_PAUSE_MS));
    }
  }
}

/** False if the server did not take the request, so that what was typed can be kept. */
async function takeTurn(path: string, body: object): Promise<boolean> {
  if (turn.value) return false;
  const { signal } = (turn.value = new AbortController());
  alert.value = undefined;
  show('chat');
  let response: Response | undefined;
  try {
    response = await startTurn(path, body, signal);
    for await (const event of readEvents(response)) apply(event);
  } catch (error) {
    if (!signal.aborted) report(error);
    void catchUp();
  }
  turn.value = undefined;
  return response !== undefined;
}

export const sendMessage = (text: string): Promise<boolean> => takeTurn('message', { text });

/** Runs tools that the person chose on the page. The label stands in the chat as their words. */
export const runTools = (label: string, ...calls: ToolCall[]): Promise<boolean> =>
  takeTurn('run', { label: label.slice(0, MAX_LABEL_LENGTH), calls });

export const checkProject = (name: string, args: Json): Promise<boolean> =>
  runTools(
    `Check ${name}`,
    { name: 'check_determinism', args, subject: name },
    { name: 'check_contract_api', args, subject: name },
  );

/** With no source, the server has it under that name. */
export const auditContract = (subject: string, source?: string): Promise<boolean> =>
  runTools(`Audit ${subject}`, { name: 'scanVulnerabilitiesApi', args: { source }, subject });

export const startNewChat = (): Promise<void> =>
  attempt(() => updateSession('restart').then(dropReceipts));
