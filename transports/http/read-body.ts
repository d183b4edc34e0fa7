import type { IncomingMessage } from 'node:http';
import type { Limits } from '../../core/config/schema.js';
import { Refusal } from '../rpc/errors.js';
import { tooLarge } from '../rpc/message.js';

/** Past the limit the rest is read and thrown away, so that the client gets to see the refusal. */
export function readBody(request: IncomingMessage, limits: Limits): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    if (Number(request.headers['content-length']) > limits.maxMessageBytes) throw tooLarge(limits);
    const chunks: Buffer[] = [];
    let length = 0;
    const collect = (chunk: Buffer): void => {
      chunks.push(chunk);
      length += chunk.length;
      if (length <= limits.maxMessageBytes) return;
      chunks.length = 0;
      request.off('data', collect);
      reject(tooLarge(limits));
    };
    request
      .on('data', collect)
      .once('end', () => resolve(Buffer.concat(chunks)))
      .once('error', () => reject(new Refusal(400, 'INVALID_REQUEST', 'The body was cut off.')));
  });
}
