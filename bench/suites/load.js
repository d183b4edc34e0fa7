import { setTimeout as sleep } from 'node:timers/promises';
import { interleave, median, timeMs } from '../measure.js';
import { drive, httpClient, wsClient } from '../support/clients.js';
import { largeContract } from '../support/large-contract.js';
import { startOurs } from '../support/servers.js';

async function withServer(work) {
  const server = await startOurs();
  const clients = { http: httpClient(server.url), ws: await wsClient(server.url) };
  try {
    return await work(clients, server.url);
  } finally {
    for (const client of Object.values(clients)) client.close();
    await server.stop();
  }
}

async function check(client, source) {
  const { findings } = await client.call('check_determinism', { source });
  if (!findings.some(({ rule }) => rule === 'wall-clock-time')) throw new Error('Bug not found.');
}

async function responsiveness({ http, ws }) {
  const source = largeContract(20_000);
  const lightCall = async () => {
    const samples = [];
    while (samples.length < 300) {
      samples.push(await timeMs(() => http.call('list_templates')));
      // Spaced out, so that the samples cover several whole checks.
      await sleep(5);
    }
    return median(samples);
  };
  const besideChecks = async () => {
    let isOn = true;
    const checkWithoutPause = async () => {
      while (isOn) await check(ws, source);
    };
    const checkers = [checkWithoutPause(), checkWithoutPause()];
    const [figure] = await Promise.all([lightCall().finally(() => (isOn = false)), ...checkers]);
    return figure;
  };
  await drive(3000, 4, () => http.call('list_templates'));
  await check(ws, source);
  const [value, baseline] = await interleave(3, besideChecks, lightCall);
  return {
    name: 'list_templates beside 20,000-line checks, against idle',
    unit: 'ms',
    value,
    baseline,
  };
}

const SMALL_CONTRACT = largeContract(20);
const MIX = [
  (client) => client.call('list_templates'),
  (client, n) =>
    client.call('estimate_lease_cost', { evr_per_moment: 0.1, moments: n + 1, nodes: 3 }),
  (client, n) => client.call('explain_error', { error_text: `tecUNFUNDED_PAYMENT in ledger ${n}` }),
  (client, n) => client.call('recommend_pattern', { use_case: `an escrow for order ${n}` }),
  (client, n) =>
    client.call('generate_deploy_commands', { mode: 'local', instance_name: `app${n}` }),
  (client, n) => client.call('generate_contract', { template: 'blank', name: `app${n}` }),
  (client, n) => check(client, `${SMALL_CONTRACT}\n// ${n}`),
  (client) => client.request('tools/call', { name: 'generate_contract', arguments: {} }),
  (client, n) => client.request('tools/call', { name: `unknown_${n}` }),
];

async function memoryGrowth({ http, ws }, url) {
  let calls = 0;
  const residentMb = async () => {
    const metrics = await (await fetch(`${url}/metrics`)).text();
    return Number(/^process_resident_memory_bytes (\d+)/m.exec(metrics)[1]) / 2 ** 20;
  };
  /** Runs up to `total` calls, and gives the median memory over the last 2,500 of them. */
  const runUntil = async (total) => {
    const samples = [];
    while (calls < total) {
      await drive(500, 16, () => MIX[calls % MIX.length](calls % 2 ? http : ws, calls++));
      samples.push(await residentMb());
    }
    return median(samples.slice(-5));
  };
  const baseline = await runUntil(10_000);
  const value = await runUntil(100_000);
  return { name: 'Memory after 100,000 mixed calls, against 10,000', unit: 'MB', value, baseline };
}

export default async function* measure() {
  yield { ...(await withServer(responsiveness)), atMost: 3 };
  yield { ...(await withServer(memoryGrowth)), atMost: 1.2 };
}
