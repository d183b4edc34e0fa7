import { readFileSync } from 'node:fs';
import { packagePath } from '../../../core/index.js';
import { NATIVE_MODULES } from '../../../test/sqlite.js';
import { simulate } from '../index.js';

/** These reach outside the node, which the simulator blocks or leaves to the scenario. */
const NOT_SIMULATED = ['network', 'child-process', 'outside-state'];

export const CORPUS = readFileSync(packagePath('test', 'fixtures', 'cases.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
  .filter((each) => !NOT_SIMULATED.includes(each.class));

export const needsSqlite = ({ files }) =>
  Object.values(files).some((text) => /['"]sqlite3['"]/.test(String(text)));

const exchange = (user, amount) =>
  ['add', 'get'].map((type) => ({
    user,
    data: { type, name: 'Zoë', amount, text: 'hello world', items: ['b', 'ä', 'Z', 'a'] },
  }));

/** The rounds with which the labels were confirmed. */
const ROUNDS = [
  ...[0, 1, 2, 3].map((round) => ({
    inputs: [...exchange('alice', 25 + round), ...exchange('bob', 150 + round)],
  })),
  { readonly: true, inputs: exchange('alice', 25).slice(1) },
];

/** Runs a labelled case. Gives `located`, `diverged` if no labelled line is named, or the verdict. */
export async function judgeCase({ files, entry, lines, protocol }, seed = 1) {
  const moduleFolders = needsSqlite({ files }) ? [NATIVE_MODULES] : [];
  const report = await simulate({ files, entry, protocol, seed, moduleFolders, rounds: ROUNDS });
  const isLocated = report.divergence?.causes.some((cause) =>
    lines.some(({ file, line }) => cause.file === file && cause.line === line),
  );
  return { result: isLocated ? 'located' : report.verdict, report };
}
