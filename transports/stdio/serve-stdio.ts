import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Kernel } from '../../core/kernel.js';
import type { McpMount } from '../mcp/answer.js';
import { isModern } from '../mcp/era.js';
import { connectMcp } from '../mcp/mcp-server.js';
import { errorResponse } from '../rpc/errors.js';
import { Gate } from '../rpc/gate.js';
import { cancelledId, idOf, type RpcRequest } from '../rpc/message.js';
import { LineTransport, type LineOutput } from './line-transport.js';
import type { Lane } from './modern-lane.js';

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
  const mount: McpMount = {
    name: 'stdio',
    isCongested: () => transport.isCongested,
    track() {
      gate.enter(CLIENT);
      return () => gate.leave(CLIENT);
    },
  };
  let modern: Promise<Lane> | undefined;
  const openModern = async (): Promise<Lane> =>
    (await import('./modern-lane.js')).openModernLane(kernel, mount, (message) =>
      transport.write(message),
    );
  // Each message picks its era: a client that tires of its probe falls back on the same pipe.
  transport.divert = (message) => {
    const isForModern = isModern(message);
    if (isForModern) modern ??= openModern();
    else if (!modern || cancelledId(message as RpcRequest) === undefined) return false;
    modern
      .then((lane) => lane.receive(message))
      .catch((error) => 'id' in message && transport.write(errorResponse(idOf(message), error)));
    // A cancellation need not name its revision, so both eras hear it.
    return isForModern;
  };
  const server = await connectMcp(kernel, transport, mount);

  const ended = new Promise((done) =>
    input.once('end', done).once('close', done).on('error', done),
  );
  const stopped = stop.aborted ? Promise.resolve() : once(stop, 'abort');
  await Promise.race([ended, stopped]);
  const lane = await modern?.catch(() => undefined);
  // The last lines reach the gate a moment after they are read.
  await nextTurn();
  // A client that both closes the input and sends a signal has left, and wants no more answers.
  await Promise.race([gate.drain(limits.drainMs), Promise.all([ended, stopped])]);
  await nextTurn();
  await lane?.close();
  await server.close();
}
