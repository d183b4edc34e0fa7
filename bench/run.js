// A suite is a file in suites/ whose default export yields rows:
// { name, unit, value, baseline?, atMost? | atLeast? }. The target bounds value / baseline, or the
// value itself where there is no baseline.
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';

const suites = readdirSync(new URL('suites', import.meta.url))
  .filter((file) => file.endsWith('.js'))
  .map((file) => file.slice(0, -3));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : suites;
const unknown = chosen.find((name) => !suites.includes(name));
if (unknown) {
  console.error(`No suite is named "${unknown}". Choose from: ${suites.join(', ')}.`);
  process.exit(2);
}

const format = (number) => Number(number.toPrecision(3)).toLocaleString('en-US');

console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0].model}\n`);
console.log('| Figure | Ours | Baseline | Ratio | Target | Met |\n|---|---|---|---|---|---|');
for (const suite of chosen) {
  const { default: measure } = await import(`./suites/${suite}.js`);
  for await (const { name, unit, value, baseline, atMost, atLeast } of measure()) {
    const figure = baseline === undefined ? value : value / baseline;
    const isMet = figure <= (atMost ?? Infinity) && figure >= (atLeast ?? 0);
    const target = atMost !== undefined ? `≤ ${atMost}` : atLeast ? `≥ ${atLeast}` : '';
    const compared =
      baseline === undefined ? ['', ''] : [`${format(baseline)} ${unit}`, figure.toFixed(2)];
    const met = target && (isMet ? 'yes' : 'NO');
    console.log(`| ${[name, `${format(value)} ${unit}`, ...compared, target, met].join(' | ')} |`);
    if (!isMet) process.exitCode = 1;
  }
}
