// Turns the nodes' reports into the one view of Xahau that a quorum of them supports. The result
// does not depend on the order of the reports, and any of them may be a lie.
const { comparePositions, isBefore } = require('./history');

const MAX_START_SPREAD = 20;

const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
const isPosition = (value) => isCount(value?.ledger) && isCount(value.index);
const isScalar = (value) => value === null || typeof value !== 'object';
const isEvent = (value) => isPosition(value) && Object.values(value).every(isScalar);

function isReport(report) {
  return (
    isPosition(report?.until) &&
    isCount(report.sequence) &&
    Array.isArray(report.events) &&
    report.events.every(isEvent) &&
    typeof report.fees === 'object' &&
    report.fees !== null &&
    Object.values(report.fees).every(isCount)
  );
}

const newestFirst = (reports) => [...reports].sort((a, b) => comparePositions(b.until, a.until));

/** Where to begin: a Sequence that a quorum read at nearly the same ledger. */
function agreedStart(reports, quorum) {
  const sorted = newestFirst(reports);
  for (const { sequence, until: newest } of sorted) {
    const near = sorted.filter(
      ({ until, ...report }) =>
        report.sequence === sequence &&
        until.ledger <= newest.ledger &&
        newest.ledger - until.ledger <= MAX_START_SPREAD,
    );
    if (near.length >= quorum) return { sequence, ledger: near[quorum - 1].until.ledger };
  }
  return null;
}

/** The lower median, so that one node cannot drive the fee up. */
function agreedFees(reports, quorum) {
  const ids = new Set(reports.flatMap(({ fees }) => Object.keys(fees)));
  const agreed = [...ids].flatMap((id) => {
    const quotes = reports
      .filter(({ fees }) => Object.hasOwn(fees, id))
      .map(({ fees }) => fees[id]);
    quotes.sort((a, b) => a - b);
    return quotes.length >= quorum ? [[id, quotes[Math.floor((quotes.length - 1) / 2)]]] : [];
  });
  return Object.fromEntries(agreed);
}

/** The longest history from `cursor` on which a quorum agree, whatever their heights. */
function agreedHistory(reports, quorum, cursor) {
  for (const { until } of newestFirst(reports)) {
    if (isBefore(until, cursor)) break;
    const witnesses = reports.filter((report) => !isBefore(report.until, until));
    const histories = witnesses.map(({ events }) =>
      JSON.stringify(events.filter((event) => isBefore(event, until))),
    );
    for (const history of histories) {
      const agreeing = witnesses.filter((_, at) => histories[at] === history);
      if (agreeing.length < quorum) continue;
      const { ledger, index } = until;
      const fees = agreedFees(agreeing, quorum);
      return { until: { ledger, index }, events: JSON.parse(history), fees };
    }
  }
  return null;
}

module.exports = { agreedHistory, agreedStart, isReport };
