import { readFile } from 'node:fs/promises';
import { decodeText, importOptional, KernelError, type Environment } from '../core/index.js';

const DEFAULT_FILE = '.env';

/** The environment over the variables of a .env file. Only a file that was named must exist. */
export async function withEnvFile(env: Environment, file?: string): Promise<Environment> {
  let bytes: Buffer;
  try {
    bytes = await readFile(file ?? DEFAULT_FILE);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    // A folder named .env is a Python virtual environment.
    if (file === undefined && (code === 'ENOENT' || code === 'EISDIR')) return env;
    throw new KernelError('FILE_UNREADABLE', `Cannot read ${file ?? DEFAULT_FILE}: ${code}.`, {
      hint: 'It should be a text file of NAME=value lines.',
    });
  }
  const { parse } = await importOptional(() => import('dotenv'));
  const set = Object.entries(env).filter(([, value]) => value?.trim());
  return { ...parse(decodeText(bytes, file ?? DEFAULT_FILE)), ...Object.fromEntries(set) };
}
