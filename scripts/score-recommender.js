// Scores recommend_pattern on descriptions that it was not tuned on, and lists the misses.
import { readFileSync } from 'node:fs';
import { createServer } from '../dist/index.js';

const CASES = new URL('../plugins/templates/test-support/held-out-use-cases.txt', import.meta.url);

const server = createServer({ env: {} });
const score = { right: 0, nothingFits: 0, wrong: 0 };
for (const line of readFileSync(CASES, 'utf8').match(/^[^#\r\n].*/gm)) {
  const [labels, useCase] = line.split(' | ');
  const { structuredContent } = await server.callTool('recommend_pattern', { use_case: useCase });
  const names = structuredContent.matches.map(({ template }) => template).sort();
  const answer = names.join(' ') || '-';
  const isRight = answer === labels.split(' ').sort().join(' ');
  score[isRight ? 'right' : names.length === 0 ? 'nothingFits' : 'wrong']++;
  if (!isRight) console.log(`${answer}, not ${labels}: ${useCase}`);
}
console.log(score);
await server.close();
