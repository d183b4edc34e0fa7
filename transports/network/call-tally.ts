import type { CallRecord } from '../../core/registry/tool-registry.js';

const BUCKET_SECONDS = [0.001, 0.005, 0.025, 0.1, 0.5, 2, 10, 60, Infinity];

export interface Sample {
  metricName?: string;
  labels: Record<string, string | number>;
  value: number;
}

interface ToolTally {
  /** By transport, then by outcome. */
  calls: Map<string, Map<string, number>>;
  buckets: { le: number; calls: number }[];
  seconds: number;
}

/** Counts calls until a scrape. prom-client checks and hashes labels each time, which costs more. */
export class CallTally {
  private readonly tools = new Map<string, ToolTally>();

  add({ tool, transport = 'internal', outcome, durationMs }: CallRecord): void {
    let tally = this.tools.get(tool);
    if (!tally) {
      const buckets = BUCKET_SECONDS.map((le) => ({ le, calls: 0 }));
      this.tools.set(tool, (tally = { calls: new Map(), buckets, seconds: 0 }));
    }
    let outcomes = tally.calls.get(transport);
    if (!outcomes) tally.calls.set(transport, (outcomes = new Map<string, number>()));
    outcomes.set(outcome, (outcomes.get(outcome) ?? 0) + 1);

    const seconds = durationMs / 1000;
    tally.seconds += seconds;
    for (const bucket of tally.buckets) if (seconds <= bucket.le) bucket.calls++;
  }

  counter(): Sample[] {
    return [...this.tools].flatMap(([tool, { calls }]) =>
      [...calls].flatMap(([transport, outcomes]) =>
        [...outcomes].map(([outcome, value]) => ({ labels: { tool, transport, outcome }, value })),
      ),
    );
  }

  histogram(name: string): Sample[] {
    return [...this.tools].flatMap(([tool, { buckets, seconds }]) => [
      ...buckets.map(({ le, calls }) => ({
        metricName: `${name}_bucket`,
        labels: { le: le === Infinity ? '+Inf' : le, tool },
        value: calls,
      })),
      { metricName: `${name}_sum`, labels: { tool }, value: seconds },
      { metricName: `${name}_count`, labels: { tool }, value: buckets.at(-1)?.calls ?? 0 },
    ]);
  }
}
