import { BIN, interleave, timeMs } from '../measure.js';
import { drive, httpClient, stdioClient, wsClient } from '../support/clients.js';
import { BASELINE, startListener, startOurs, WITH_DOUBLE } from '../support/servers.js';

const IN_FLIGHT = 16;

async function compare(calls, ...clients) {
  const rates = clients.map((client) => async () => {
    const double = async (n) => {
      if ((await client.call('double', { n })).n !== n * 2) throw new Error('Wrong answer.');
    };
    return (calls * 1000) / (await timeMs(() => drive(calls, IN_FLIGHT, double)));
  });
  try {
    await interleave(2, ...rates);
    const [value, baseline] = await interleave(21, ...rates);
    return { unit: 'calls/s', value, baseline };
  } finally {
    await Promise.all(clients.map((client) => client.close()));
  }
}

async function compareListeners(transport, calls, connect) {
  const servers = [await startOurs(WITH_DOUBLE), await startListener([BASELINE, transport, '1'])];
  try {
    return await compare(calls, ...(await Promise.all(servers.map(({ url }) => connect(url)))));
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
  }
}

export default async function* measure() {
  const ours = await stdioClient([BIN, ...WITH_DOUBLE]);
  const theirs = await stdioClient([BASELINE, 'stdio', '1']);
  yield { name: 'Calls over stdio', atLeast: 0.9, ...(await compare(10_000, ours, theirs)) };
  const overHttp = await compareListeners('http', 1500, httpClient);
  yield { name: 'Calls over HTTP', atLeast: 1.5, ...overHttp };
  const overWebSocket = await compareListeners('ws', 15_000, wsClient);
  yield { name: 'Calls over WebSocket', atLeast: 1.5, ...overWebSocket };
}
