import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Kernel } from '../../core/kernel.js';
import type { Admission } from './admission.js';

const BUCKET_SECONDS = [0.001, 0.005, 0.025, 0.1, 0.5, 2, 10, 60];

/** Prometheus metrics. Every label comes from a fixed set, never from a caller's text. */
export function createMetrics(
  kernel: Kernel,
  admission: Admission,
  connections: () => number,
): Registry {
  const register = new Registry();
  const registers = [register];
  collectDefaultMetrics({ register });

  const calls = new Counter({
    name: 'evernode_mcp_calls_total',
    help: 'Tool calls, by outcome: ok or the error code.',
    labelNames: ['tool', 'transport', 'outcome'],
    registers,
  });
  const durations = new Histogram({
    name: 'evernode_mcp_call_duration_seconds',
    help: 'Time from a valid request to its result.',
    labelNames: ['tool'],
    buckets: BUCKET_SECONDS,
    registers,
  });
  kernel.registry.observe(({ tool, transport = 'internal', outcome, durationMs }) => {
    calls.inc({ tool, transport, outcome });
    durations.observe({ tool }, durationMs / 1000);
  });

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
