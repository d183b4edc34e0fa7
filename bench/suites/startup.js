import { BIN, interleave } from '../measure.js';
import { stdioClient } from '../support/clients.js';
import { BASELINE } from '../support/servers.js';

const spawnToToolList = (args) => async () => {
  const start = performance.now();
  const client = await stdioClient(args);
  const { result } = await client.request('tools/list');
  const elapsed = performance.now() - start;
  await client.close();
  if (result.tools.length < 12) throw new Error(`Only ${result.tools.length} tools were listed.`);
  return elapsed;
};

export default async function* measure() {
  const [value, baseline] = await interleave(
    21,
    spawnToToolList([BIN]),
    spawnToToolList([BASELINE, 'stdio', '12']),
  );
  yield { name: 'Spawn to tools/list', unit: 'ms', value, baseline, atMost: 1.1 };
}
