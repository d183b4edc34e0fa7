export interface Report {
  /** The public key of a member of the UNL. */
  node: string;
  value: unknown;
}

export interface Tally {
  /** The first report of each member, in the agreed order. */
  reports: Report[];
  /** More than half of the whole UNL. */
  quorum: number;
  /** Every member has reported. */
  isComplete: boolean;
}

export function tallyOf(all: Report[], unl: string[]): Tally {
  const reports = all.filter(({ node }) => unl.includes(node));
  const quorum = Math.floor(unl.length / 2) + 1;
  return { reports, quorum, isComplete: reports.length === unl.length };
}

/** The value that at least `needed` of the reports give alike, if there is one. */
export function agreedValue<Value = unknown>(
  reports: Pick<Report, 'value'>[],
  needed: number,
): Value | undefined {
  const texts = reports.map(({ value }) => JSON.stringify(value));
  const at = texts.findIndex((text) => texts.filter((other) => other === text).length >= needed);
  return reports[at]?.value as Value | undefined;
}
