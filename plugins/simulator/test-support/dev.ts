import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll } from '@jest/globals';
import { tempFolder } from '../../../test/cli.js';
import { startDev } from '../index.js';
import { contract } from './contracts.js';

/** Adds up what it is sent. `extra` goes on a line of its own, before the total is saved. */
export const counter = (extra = '') =>
  contract(`let total = fs.existsSync('total') ? Number(fs.readFileSync('total', 'utf8')) : 0;
  for (const each of ctx.users.list()) for (const input of each.inputs) {
    const text = String(await ctx.users.read(input));
    if (ctx.readonly) return each.send({ total });
    total += Number(text) || 0;
    ${extra} // here
    fs.writeFileSync('total', String(total));
    await each.send({ total, text });
  }`);

export const CLOCK_BUG = 'total += Date.now();';

const running = [];
afterAll(() => Promise.all(running.map((dev) => dev.close())));

/** A cluster on a folder of its own, closed when the test file ends. `save` writes a file there. */
export async function devOn(files, options = {}) {
  const dir = options.dir ?? tempFolder(files);
  const dev = await startDev({ dir, ...options });
  running.push(dev);
  return Object.assign(dev, {
    dir,
    save: (name, text) => writeFileSync(path.join(dir, name), text),
  });
}

/** Gives what `look` does, once that is truthy. The test's own limit ends a wait in vain. */
export async function until(look) {
  for (;;) {
    const found = await look();
    if (found) return found;
    await sleep(20);
  }
}
