import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { parse } from '@babel/parser';
import { createServer } from '../../dist/index.js';
import { BIN, interleave, timeMs } from '../measure.js';
import { largeContract } from '../support/large-contract.js';
import { layeredContract } from '../support/layered-contract.js';

const SHAPES = { handlers: largeContract, services: layeredContract };
const PEAK_MEMORY = new URL('../support/peak-memory.js', import.meta.url).href;
const WARM_UP_ROUNDS = 30;

function expectTheBug({ findings }) {
  const rules = findings.filter(({ severity }) => severity === 'high').map(({ rule }) => rule);
  if (rules.join() !== 'wall-clock-time') throw new Error(`The check found: ${rules.join(', ')}`);
}

/** Of a whole process, with its worker. */
async function peakMegabytes(source) {
  const folder = await mkdtemp(path.join(tmpdir(), 'bench-'));
  try {
    const file = path.join(folder, 'arguments.json');
    await writeFile(file, JSON.stringify({ source }));
    const args = ['--import', PEAK_MEMORY, BIN, 'call', 'check_determinism', `@${file}`];
    const { stdout, stderr } = await promisify(execFile)(process.execPath, args);
    expectTheBug(JSON.parse(stdout));
    return (Number(stderr.split('\n').at(-1)) * 1024) / 1e6;
  } finally {
    await rm(folder, { recursive: true });
  }
}

export default async function* measure() {
  const server = createServer({ env: { EVERNODE_MCP_LOG_LEVEL: 'error' } });
  const checking = (source) => () =>
    timeMs(async () => {
      const result = await server.callTool('check_determinism', { source });
      if (result.isError) throw new Error(result.content[0].text);
      expectTheBug(result.structuredContent);
    });

  try {
    for (const [shape, contractOf] of Object.entries(SHAPES)) {
      const [small, large] = [contractOf(2000), contractOf(20_000)];
      const parsing = () => timeMs(() => parse(small));
      await interleave(WARM_UP_ROUNDS, checking(small), parsing);

      const [value, baseline] = await interleave(31, checking(small), parsing);
      const name = `Check 2,000 lines of ${shape}, against a bare parse`;
      yield { name, unit: 'ms', value, baseline, atMost: 6 };

      // Not in turn with the small input, which would then pay for the large one's garbage.
      const [tenfold] = await interleave(7, checking(large));
      const scaling = `Check 20,000 lines of ${shape}, against 2,000`;
      yield { name: scaling, unit: 'ms', value: tenfold, baseline: value, atMost: 12 };

      const memory = `Peak memory for 20,000 lines of ${shape}`;
      yield { name: memory, unit: 'MB', value: await peakMegabytes(large), atMost: 400 };
    }
  } finally {
    await server.close();
  }
}
