// What a node does by itself, after the state is saved. It writes only outside the state.
import fs from 'node:fs';
import type { NodeKeys, Witness } from '../contract.js';
import { own } from '../fields.js';
import { parseObject } from '../request.js';
import type { Session } from '../session.js';
import { MAX_REPORT_BYTES, MAX_VALUE_BYTES, subjectOf, writeReport } from './report.js';
import type { Sighting } from './report.js';
import { isDue, openRequests, type Request } from './requests.js';
import { submitInput } from './user-port.js';

const DEFAULT_TIMEOUT_MS = 3000;
/** An input runs two ledgers after it is sent. One that has not by the third was lost. */
const RESEND_LEDGERS = 3;
/** The ledger in which this node last reported on each request. */
const SENT_FILE = '../witness-cache.json';

/** What this node sees for the request, or undefined. It never outlasts the witness's deadline. */
export async function look(
  { state, store, facts: { config, ledger, unl } }: Session,
  { observe, timeoutMs = DEFAULT_TIMEOUT_MS }: Witness,
  request: Request,
  keys: NodeKeys,
): Promise<unknown> {
  const controller = new AbortController();
  const { signal } = controller;
  let timer: NodeJS.Timeout | undefined;
  try {
    const ms = typeof timeoutMs === 'number' ? timeoutMs : timeoutMs(config);
    const deadline = new Promise((_, reject) => {
      timer = setTimeout(() => reject(new Error(`no answer in ${ms} ms`)), ms);
    });
    const observer = { ...keys, state, store, config, ledger, unl, signal };
    const text = JSON.stringify(await Promise.race([observe(request, observer), deadline]));
    if (text === undefined) return undefined;
    if (Buffer.byteLength(text) <= MAX_VALUE_BYTES) return JSON.parse(text);
    throw new Error(`it is over ${MAX_VALUE_BYTES} bytes`);
  } catch (error) {
    console.error(`No report on request ${request.number} (${request.kind}): ${String(error)}`);
    return undefined;
  } finally {
    clearTimeout(timer);
    controller.abort();
  }
}

function readSent(): Record<string, unknown> {
  return (fs.existsSync(SENT_FILE) && parseObject(fs.readFileSync(SENT_FILE, 'utf8'))) || {};
}

/** What does not fit one input waits for the next ledger. */
function fitting(seen: Sighting[]): Sighting[] {
  let room = MAX_REPORT_BYTES - 1024;
  return seen.filter((sighting) => (room -= Buffer.byteLength(JSON.stringify(sighting)) + 1) >= 0);
}

export async function witness(
  session: Session,
  witnesses: Record<string, Witness>,
  keys: NodeKeys,
): Promise<void> {
  const { ledger, ledgerOffset, contractId, unl, config } = session.facts;
  const open = openRequests(session.store).list();
  if (open.length === 0 || !unl.includes(keys.publicKey)) return;

  const before = readSent();
  const sent: Record<string, number> = {};
  const looks = open.map(async ([, { request, reports }]): Promise<Sighting> => {
    const subject = subjectOf(contractId, request);
    const age = ledger - Number(before[subject]);
    const isOnItsWay = age >= 0 && age < RESEND_LEDGERS;
    if (isOnItsWay) sent[subject] = ledger - age;
    const kind = own(witnesses, request.kind);
    const isOwed = !isOnItsWay && reports.every(({ node }) => node !== keys.publicKey);
    const mayLook = kind && isOwed && isDue(witnesses, request, ledger);
    return [subject, mayLook ? await look(session, kind, request, keys) : undefined];
  });
  const seen = fitting((await Promise.all(looks)).filter(([, value]) => value !== undefined));
  if (seen.length === 0) return;
  const sender = { keys, ledger: ledger - ledgerOffset, config };
  if (!(await submitInput(writeReport(keys, seen), sender))) return;
  for (const [subject] of seen) sent[subject] = ledger;
  fs.writeFileSync(SENT_FILE, JSON.stringify(sent));
}
