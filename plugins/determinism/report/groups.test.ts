import { expect, test } from '@jest/globals';
import { apiRules } from '../api-rules/index.js';
import { check } from '../check.js';
import { contract, findingsOf } from '../flow/test-support/verdicts.js';

const linesOf = (steps = []) => steps.map(({ line }) => line);
const outlineOf = (findings) =>
  findings.map(({ rule, line, reaches, alsoAt }) => [
    rule,
    line,
    linesOf(reaches),
    linesOf(alsoAt),
  ]);

test('one source is one finding, with all that it reaches', async () => {
  const body =
    "const now = Date.now();\nawait user.send(now);\nsave(now);\nfs.appendFileSync('log', `${now}`);";
  expect(outlineOf(await findingsOf(body))).toEqual([['wall-clock-time', 1, [1, 4], []]]);
});

test('every use of one private file is one finding, at a read of it', async () => {
  const body =
    "if (fs.existsSync('../a'))\nawait user.send(fs.readFileSync('../a'));\nawait user.send(fs.readFileSync('../a'));\nawait user.send(fs.readFileSync('../b'));";
  expect(outlineOf(await findingsOf(body))).toEqual([
    ['filesystem', 2, [3], [1, 3]],
    ['filesystem', 4, [], []],
  ]);
});

test('harmless uses of one source are listed once', async () => {
  expect(outlineOf(await findingsOf('console.log(Date.now());\n'.repeat(3)))).toEqual([
    ['wall-clock-time', 1, [], [2, 3]],
  ]);
});

test('the calls that drop the promise of one helper are one finding', async () => {
  const body =
    'const reply = (text) => user.send(text);\nreply(1);\nreply(2);\nreply(3);\nreply(4);';
  expect((await findingsOf(body)).map(({ rule }) => rule)).toEqual(['race']);
  const { findings } = await check({ source: contract(body) }, apiRules);
  expect(outlineOf(findings)).toContainEqual(['missing-await-send', 2, [], [3, 4, 5]]);
});

test('a comment excuses its own place, and no other of the cause', async () => {
  const read = "await user.send(fs.readFileSync('../a'));";
  const findings = await findingsOf(
    `${read} // evernode-disable-line filesystem -- alike\n${read}`,
  );
  expect(outlineOf(findings)).toEqual([['filesystem', 2, [], []]]);
});
