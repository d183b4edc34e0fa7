import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/**
 * An HTTP server on a free loopback port. `handle({ method, url, headers, body }, response)` returns
 * a value to send as JSON, or writes to `response` itself, or does neither to hang.
 */
export async function startLoopback(handle) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const { method, headers } = incoming;
    const body = await text(incoming).catch(() => '');
    const request = { method, headers, body, url: new URL(incoming.url, url) };
    requests.push(request);
    const reply = await handle(request, response);
    if (reply === undefined || reply === response || response.headersSent) return;
    response.setHeader('content-type', 'application/json').end(JSON.stringify(reply));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    url,
    requests,
    close() {
      server.closeAllConnections();
      return new Promise((closed) => server.close(closed));
    },
  };
}
