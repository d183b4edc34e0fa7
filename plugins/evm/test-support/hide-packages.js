// For `node --import`: the packages in HIDDEN_PACKAGES act as if they were not installed, and
// each attempt to import one is reported on stderr.
import { writeSync } from 'node:fs';
import { register } from 'node:module';

if (!import.meta.url.endsWith('?hooks')) register(`${import.meta.url}?hooks`);

export function resolve(specifier, context, next) {
  const hidden = process.env.HIDDEN_PACKAGES.split(',');
  const name = hidden.find((candidate) => `${specifier}/`.startsWith(`${candidate}/`));
  if (!name) return next(specifier, context);
  writeSync(2, `asked for ${name}\n`);
  throw new Error(`Cannot find package '${name}' imported from ${context.parentURL}`);
}
