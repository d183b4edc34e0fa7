import type { Step, Witness } from '../contract.js';
import { own } from '../fields.js';
import type { Input } from '../request.js';
import type { Session } from '../session.js';
import { looksLikeReport, readReport, subjectOf } from './report.js';
import { openRequests, type OpenRequest } from './requests.js';
import { tallyOf, type Report } from './tally.js';

/** Bounds the signatures that one stranger can make a round check. */
const MAX_REPORTS_PER_CALLER = 4;

function sortInputs(inputs: Input[], unl: string[]): [Input[], Map<string, Report[]>] {
  const fromUsers: Input[] = [];
  const bySubject = new Map<string, Report[]>();
  const tries = new Map<string, number>();
  for (const input of inputs) {
    const tried = tries.get(input.caller) ?? 0;
    const isTried = tried < MAX_REPORTS_PER_CALLER && looksLikeReport(input.bytes);
    if (isTried) tries.set(input.caller, tried + 1);
    const report = isTried ? readReport(input.bytes, unl) : undefined;
    if (!report) fromUsers.push(input);
    else {
      for (const [subject, value] of report.seen) {
        bySubject.set(subject, [...(bySubject.get(subject) ?? []), { node: report.node, value }]);
      }
    }
  }
  return [fromUsers, bySubject];
}

/** Gives a copy of the request, with the reports added, and whether any was new. */
function addReports(
  { store, contractId }: Step,
  key: string,
  bySubject: Map<string, Report[]>,
): (OpenRequest & { hasNews: boolean }) | undefined {
  const open = openRequests(store).get(key);
  if (!open) return undefined;
  const before = open.reports.length;
  for (const report of bySubject.get(subjectOf(contractId, open.request)) ?? []) {
    if (open.reports.every(({ node }) => node !== report.node)) open.reports.push(report);
  }
  return { ...open, hasNews: open.reports.length > before };
}

/** Takes the nodes' reports out of the inputs, lets the witnesses decide, and gives the rest. */
export function countReports(
  session: Session,
  witnesses: Record<string, Witness>,
  inputs: Input[],
): Input[] {
  const { unl, ledger } = session.facts;
  const [fromUsers, bySubject] = sortInputs(inputs, unl);
  const requests = openRequests(session.store);
  for (const [key] of requests.list()) {
    // Kept apart from the decision, so that one which throws loses no report.
    const open = session.attempt((step) => addReports(step, key, bySubject));
    if (!open) continue;
    const { request, reports, hasNews } = open;
    const witness = own(witnesses, request.kind);
    const tally = tallyOf(reports, unl);
    if (witness && hasNews) {
      session.attemptOrLog(`decide of "${request.kind}"`, (step) => {
        const isDone = witness.decide(step, request, tally);
        if (isDone === true) requests.delete(key);
        return isDone;
      });
    }
    if (ledger < (request.expiresAt ?? Infinity) || !requests.has(key)) continue;
    session.attempt(() => requests.delete(key));
    session.attemptOrLog(`expire of "${request.kind}"`, (step) =>
      witness?.expire?.(step, request, tally),
    );
  }
  return fromUsers;
}
