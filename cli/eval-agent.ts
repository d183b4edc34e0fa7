// `npm run eval:agent`. It is built beside bin.js, but is no command of the product.
import { Command, Option } from 'commander';
import { chooseEngine } from '../agent/choose-engine.js';
import { withEnvFile } from '../agent/env-file.js';
import { report } from '../agent/eval/report.js';
import { readRows } from '../agent/eval/rows.js';
import { score } from '../agent/eval/score.js';
import { ToolClient } from '../agent/tool-client.js';
import { formatError, KernelError, toErrorInfo } from '../core/errors.js';
import { boot } from './boot.js';

const IS_SCORED = {
  all: () => true,
  odd: (row: number) => row % 2 === 1,
  even: (row: number) => row % 2 === 0,
};

async function evaluate(folder: string, flags: { rows: keyof typeof IS_SCORED }): Promise<void> {
  const rows = await readRows(folder);
  const isScored = IS_SCORED[flags.rows];
  if (![...rows.action, ...rows.relevance].some(({ row }) => isScored(row))) {
    throw new KernelError('NOT_FOUND', `${folder} has no rows to score with --rows ${flags.rows}.`);
  }
  const env = await withEnvFile(process.env);
  // One step shows the intent. A second would answer results that no tool gave.
  const engine = await chooseEngine(env, 1);
  const kernel = await boot({ env, plugins: ['evm', 'simulator'], useWorkers: false });
  const client = await ToolClient.connect(kernel);
  try {
    process.stdout.write(
      `${report(engine.info, await score(engine, rows, client.tools, isScored))}\n`,
    );
  } finally {
    await client.close();
    await kernel.close();
  }
}

await new Command('npm run eval:agent --')
  .description("Scores the chat's configured engine on labelled queries. Runs no tool.")
  .argument('<folder>', 'a folder of .jsonl files')
  .addOption(
    new Option('--rows <which>', 'the rows to score')
      .choices(Object.keys(IS_SCORED))
      .default('all'),
  )
  .action(evaluate)
  .parseAsync()
  .catch((error: unknown) => {
    process.stderr.write(`${formatError(toErrorInfo(error))}\n`);
    process.exitCode = 2;
  });
