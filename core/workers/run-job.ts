import { isToolError, messageOf, toErrorInfo } from '../errors.js';
import type { Kernel } from '../kernel.js';
import { Call } from '../registry/call.js';
import type { Job, JobMessage } from './protocol.js';

/** The worker's side of one job. The parent cancels it by ending the thread. */
export async function runJob(kernel: Kernel, { key, input, port }: Job): Promise<void> {
  const send = (message: JobMessage): void => port.postMessage(message);
  try {
    send({ output: await kernel.runHere(key, input, new Call((progress) => send({ progress }))) });
  } catch (error) {
    const { stack } = (error ?? {}) as Partial<Error>;
    send(
      isToolError(error)
        ? { error: toErrorInfo(error) }
        : { thrown: { message: messageOf(error), stack } },
    );
  }
}
