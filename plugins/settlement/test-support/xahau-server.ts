import { startLoopback } from '../../../test/loopback.js';
import type { XahauLedger } from './xahau-ledger.js';

/** How one server departs from a healthy one. */
export interface ServerFaults {
  /** Ledgers behind the network. */
  lag?: number;
  isDown?: boolean;
  isHanging?: boolean;
  /** Passes a submission on, and then breaks the connection. */
  losesSubmitReplies?: boolean;
  /** Answers tesSUCCESS, and passes nothing on. */
  dropsSubmissions?: boolean;
  /** The first ledger that it has. */
  historyFrom?: number;
  /** Edits a result in place before it is sent. */
  tamper?(method: string, result: object): void;
}

/** One JSON-RPC exchange. Gives undefined to hang, and throws for a broken connection. */
export function answer(ledger: XahauLedger, body: string, faults: ServerFaults = {}) {
  const { isDown: down, isHanging: hang, historyFrom, tamper, ...rest } = faults;
  const keeps = historyFrom && ledger.index - historyFrom + 1;
  const { fault, body: sent } = ledger.ask(body, { ...rest, down, hang, keeps });
  if (fault === 'down') throw new Error('connection reset');
  if (fault === 'hang') return undefined;
  const reply = JSON.parse(JSON.stringify(sent));
  tamper?.(JSON.parse(body).method, reply.result);
  return reply;
}

/** Serves `ledger` on loopback. The path /N is server N, with the faults in `faults[N]`. */
export async function startXahau(ledger: XahauLedger) {
  const xahau = { faults: {} as Record<number, ServerFaults> };
  const server = await startLoopback(({ url, body }, response) => {
    try {
      return answer(ledger, body, xahau.faults[url.pathname.slice(1)]);
    } catch {
      return response.destroy();
    }
  });
  return Object.assign(xahau, server);
}
