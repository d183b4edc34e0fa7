// runtime.lock.json pins the runtime, and records what was generated, so that `upgrade` can tell
// which files the builder has edited.
import { createHash } from 'node:crypto';
import { z } from '../../core/index.js';
import { RUNTIME_FOLDER } from '../hotpocket/index.js';
import type { ProjectFiles } from './template.js';

export const LOCK_FILE = 'runtime.lock.json';
/** The builder's from the start: never replaced, so never recorded. */
export const OWN_FILES = ['package.json', 'src/config.json'];

export const lockSchema = z.object({
  runtime: z.string().regex(/^\d+\.\d+\.\d+$/),
  template: z.string().optional(),
  files: z.record(z.string(), z.string()),
});
export type Lock = z.infer<typeof lockSchema>;

/** The same for a file that an editor or git has only given another line ending. */
export function fingerprint(text: string): string {
  const plain = text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
  return createHash('sha256').update(plain).digest('hex').slice(0, 12);
}

export function versionIn(files: ProjectFiles): string {
  return (JSON.parse(files[`${RUNTIME_FOLDER}/package.json`] ?? '') as { version: string }).version;
}

export function lockFor(template: string | undefined, generated: ProjectFiles): string {
  const files = Object.entries(generated)
    .filter(([file]) => file !== LOCK_FILE && !OWN_FILES.includes(file))
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([file, text]) => [file, fingerprint(text)]);
  const lock: Lock = { runtime: versionIn(generated), template, files: Object.fromEntries(files) };
  return `${JSON.stringify(lock, null, 2)}\n`;
}
