import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Kernel } from '../../core/kernel.js';
import { connectMcp } from '../mcp/mcp-server.js';
import { Gate } from '../rpc/gate.js';
import { LineTransport, type LineOutput } from './line-transport.js';

const CLIENT = 'stdio';

/** Serves until the input ends or `stop` aborts, and the calls in flight have been answered. */
export async function serveStdio(
  kernel: Kernel,
  input: Readable,
  output: LineOutput,
  stop: AbortSignal,
): Promise<void> {
  const { limits } = kernel.config;
  const gate = new Gate(limits);
  const transport = new LineTransport(input, output, limits);
  const server = await connectMcp(kernel, transport, {
    name: 'stdio',
    isCongested: () => transport.isCongested,
    track() {
      gate.enter(CLIENT);
      return () => gate.leave(CLIENT);
    },
  });

  const ended = new Promise((done) =>
    input.once('end', done).once('close', done).on('error', done),
  );
  const stopped = stop.aborted ? Promise.resolve() : once(stop, 'abort');
  await Promise.race([ended, stopped]);
  // The last lines reach the gate a moment after they are read.
  await nextTurn();
  // A client that both closes the input and sends a signal has left, and wants no more answers.
  await Promise.race([gate.drain(limits.drainMs), Promise.all([ended, stopped])]);
  await nextTurn();
  await server.close();
}
