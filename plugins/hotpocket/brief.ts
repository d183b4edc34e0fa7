import { z, type Shortener } from '../../core/index.js';
import type { Finding } from './finding.js';

const FINDINGS = 5;
const PLACES = 3;
const TRACE_STEPS = 4;

export const writtenField = z.array(z.string()).optional().describe('The files written under dir');

function briefFinding({ trace, reaches, alsoAt, ...finding }: Finding, cut: Shortener): Finding {
  cut.count('trace', (trace?.length ?? 0) - TRACE_STEPS);
  return {
    ...finding,
    // The source, and the steps nearest to the sink.
    trace: trace?.filter((_, at) => at === 0 || trace.length - at < TRACE_STEPS),
    reaches: reaches && cut.first('reaches', reaches, PLACES),
    alsoAt: alsoAt && cut.first('alsoAt', alsoAt, PLACES),
  };
}

/** The first few of a list that has the worst first. */
export const briefFindings = (
  findings: readonly Finding[],
  cut: Shortener,
  name = 'findings',
): Finding[] => cut.first(name, findings, FINDINGS).map((each) => briefFinding(each, cut));

export const MEND_UNREAD = 'Mend what `unread` names, and call this again.';
