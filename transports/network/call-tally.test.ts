import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Counter, Histogram } from 'prom-client';
import { CallTally } from './call-tally.js';

const record = fc.record({
  tool: fc.constantFrom('a', 'b'),
  transport: fc.constantFrom('ws', 'http'),
  outcome: fc.constantFrom('ok', 'TIMEOUT'),
  durationMs: fc.oneof(fc.constantFrom(0, 1, 5, 60_000), fc.nat(100_000)),
});
const lines = (samples) =>
  samples
    .map(({ metricName, labels, value }) => JSON.stringify([metricName, labels, value]))
    .sort();

test('the samples are those that prom-client would give', async () => {
  const property = fc.asyncProperty(fc.array(record), async (records) => {
    const base = { name: 'm', help: 'm', registers: [] };
    const counter = new Counter({ ...base, labelNames: ['tool', 'transport', 'outcome'] });
    const buckets = [0.001, 0.005, 0.025, 0.1, 0.5, 2, 10, 60];
    const histogram = new Histogram({ ...base, labelNames: ['tool'], buckets });
    const tally = new CallTally();
    for (const { tool, transport, outcome, durationMs } of records) {
      tally.add({ tool, transport, outcome, durationMs });
      counter.inc({ tool, transport, outcome });
      histogram.observe({ tool }, durationMs / 1000);
    }
    expect(lines(tally.counter())).toEqual(lines((await counter.get()).values));
    expect(lines(tally.histogram('m'))).toEqual(lines((await histogram.get()).values));
  });
  await fc.assert(property, { seed: 1 });
});
