import { randomBytes } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { KernelError, type Config, type ToolError } from '../../core/index.js';

export const dataPath = ({ dataDir }: Config, ...segments: string[]): string =>
  path.resolve(dataDir, 'evm', ...segments);

export function cannotWrite(file: string, error: unknown): ToolError {
  const { code = 'unknown cause' } = error as NodeJS.ErrnoException;
  return new KernelError('FILE_UNWRITABLE', `Could not write ${file} (${code}).`, {
    hint: 'Set EVERNODE_MCP_DATA_DIR to a folder that the server may write to.',
  });
}

/** A reader sees the old file or the new one, never a part, even after a crash. */
export async function writeAtomically(file: string, text: string): Promise<void> {
  try {
    const { default: writeFileAtomic } = await import('write-file-atomic');
    await mkdir(path.dirname(file), { recursive: true });
    await writeFileAtomic(file, text);
  } catch (error) {
    throw cannotWrite(file, error);
  }
}

/** Saves under a new name made from `label`, which may be any text. */
export async function saveFile(
  config: Config,
  {
    folder,
    label,
    extension,
    text,
  }: { folder: string; label: string; extension: string; text: string },
): Promise<{ fileName: string; path: string }> {
  const time = new Date().toISOString().replace(/[-:]|\.\d+/g, '');
  const stem = label.replace(/[^\w-]+/g, '_').slice(0, 80);
  const fileName = `${stem}-${time}-${randomBytes(3).toString('hex')}.${extension}`;
  const file = dataPath(config, folder, fileName);
  await writeAtomically(file, text);
  return { fileName, path: file };
}
