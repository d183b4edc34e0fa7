import { collectDefaultMetrics, Counter, Gauge, Registry, type Metric } from 'prom-client';
import type { Kernel } from '../../core/kernel.js';
import type { Admission } from './admission.js';
import { CallTally, type Sample } from './call-tally.js';

const DURATION = 'evernode_mcp_call_duration_seconds';

/** Prometheus metrics. Every label comes from a fixed set, never from a caller's text. */
export function createMetrics(
  kernel: Kernel,
  admission: Admission,
  connections: () => number,
): Registry {
  const register = new Registry();
  const registers = [register];
  collectDefaultMetrics({ register });

  const tally = new CallTally();
  kernel.registry.observe((record) => tally.add(record));
  const tallied = (name: string, type: string, help: string, read: () => Sample[]): void => {
    const get = (): object => ({ name, type, help, values: read() });
    // The registry asks a metric only for its name and `get`.
    register.registerMetric({ name, get } as unknown as Metric);
  };
  const outcomes = 'Tool calls, by outcome: ok or the error code.';
  tallied('evernode_mcp_calls_total', 'counter', outcomes, () => tally.counter());
  tallied(DURATION, 'histogram', 'Time from a valid request to its result.', () =>
    tally.histogram(DURATION),
  );

  const refusals = new Counter({
    name: 'evernode_mcp_refusals_total',
    help: 'Requests turned away before they reached a tool.',
    labelNames: ['code'],
    registers,
  });
  admission.onRefusal = (code) => refusals.inc({ code });

  const gauge = (name: string, help: string, read: () => number): Gauge =>
    new Gauge({
      name: `evernode_mcp_${name}`,
      help,
      registers,
      collect() {
        this.set(read());
      },
    });
  gauge('calls_in_flight', 'Calls that have not been answered.', () => admission.gate.inFlight);
  gauge('connections', 'Open connections.', connections);
  gauge('worker_jobs', 'Heavy calls running or queued.', () => kernel.pool?.load ?? 0);
  const { redis } = kernel;
  if (redis) gauge('redis_up', '1 while Redis answers.', () => Number(redis.isUp));
  return register;
}
