// evdevkit zips the state folder at level 9, and sends the zip as one message.
import path from 'node:path';
import { deflateRawSync } from 'node:zlib';
import { clip, plainPath } from '../../../core/index.js';
import { wholeFile, type Finding } from '../../hotpocket/index.js';
import { isScript, type Upload } from './project.js';

const MIB = 1024 * 1024;
/** A host's `max_bytes_per_msg`, for users and for peers. */
const MESSAGE_LIMIT = 10 * MIB;
/** For the message's envelope, and the config and installer that evdevkit adds. */
const ALLOWANCE = 16 * 1024;
/** A zip entry's two headers and its descriptor. Each header also holds the name. */
const ENTRY_BYTES = 92;
const MAX_BYTES_TO_ZIP = 128 * MIB;
const MAY_BE_EMPTY = /(\.([cm]?[jt]s|json|txt|md|csv|log|override)|(^|\/)\.\w*(keep|ignore))$/i;

interface Entry {
  file: string;
  /** Zipped, if its bytes are known. */
  least: number;
  most: number;
}

const stored = (size: number): number => size + Math.ceil(size / 1000) + 16;
const total = (sizes: readonly number[]): number => sizes.reduce((sum, size) => sum + size, 0);
const inMib = (bytes: number): string => `${(bytes / MIB).toFixed(2)} MiB`;

function headerBytes(names: readonly string[]): number {
  const entries = new Set(names);
  for (const name of entries) entries.add(`${path.posix.dirname(name)}/`);
  return total([...entries].map((name) => ENTRY_BYTES + 2 * Buffer.byteLength(name)));
}

/** Unzipped. A binary file that came as text is empty or garbled, so its bytes are not known. */
function survey(
  { folder }: Upload,
  file: string,
  givenSize?: number,
): { size: number; isKnown: boolean } {
  const size = folder.stat(file)?.size ?? Infinity;
  if (folder.location) return { size, isKnown: size < Infinity };
  if (size > 0) return { size, isKnown: isScript(file) || !folder.read(file)?.includes('\uFFFD') };
  if (givenSize === undefined && MAY_BE_EMPTY.test(file)) return { size, isKnown: true };
  return { size: givenSize ?? Infinity, isKnown: false };
}

const tooLarge = ({ stateDir }: Upload, size: number, limit: number, largest: string): Finding => ({
  ...wholeFile(stateDir),
  rule: 'upload-too-large',
  severity: 'high',
  why: `Zipped, the upload needs about ${inMib(size)}, and an instance takes ${inMib(limit)}. It would fail after the leases are paid.`,
  fix: `Keep only what the contract needs in ${stateDir}. The largest file is ${clip(largest)}.`,
});

const notMeasured = (file: string, limit: number): Finding => ({
  ...wholeFile(file),
  rule: 'upload-not-measured',
  severity: 'medium',
  why: `This file was not given as bytes, or is too much to zip here, so the upload may be over the ${inMib(limit)} that an instance takes.`,
  fix: 'Check the project as a folder (`dir`), or give the size of each binary file in `sizes`.',
});

/** `limits` are those that the builder has set. Whether one above the hosts' own works is unknown. */
export function checkUploadSize(
  upload: Upload,
  sizes: Record<string, number>,
  limits: readonly number[],
): Finding[] {
  const { folder, stateDir } = upload;
  const limit = Math.min(MESSAGE_LIMIT, ...limits);
  const given = new Map(Object.entries(sizes).map(([file, size]) => [plainPath(file), size]));
  const files = folder
    .list(stateDir, { everything: true })
    .map((file) => ({ file, ...survey(upload, file, given.get(file)) }));
  const overhead =
    ALLOWANCE + headerBytes(files.map(({ file }) => path.posix.relative(stateDir, file)));
  if (overhead + total(files.map(({ size }) => stored(size))) <= limit) return [];

  let budget = MAX_BYTES_TO_ZIP;
  const entries = files.map(({ file, size, isKnown }): Entry => {
    const bytes = isKnown && size <= budget ? folder.read(file) : undefined;
    if (!bytes) return { file, least: 0, most: stored(size) };
    budget -= size;
    const { length } = deflateRawSync(bytes, { level: 9 });
    return { file, least: length, most: length };
  });
  const worst = (weigh: (entry: Entry) => number): string =>
    entries.toSorted((a, b) => weigh(b) - weigh(a))[0]?.file ?? stateDir;
  const least = overhead + total(entries.map((entry) => entry.least));
  if (least > limit)
    return [
      tooLarge(
        upload,
        least,
        limit,
        worst((entry) => entry.least),
      ),
    ];
  if (overhead + total(entries.map(({ most }) => most)) <= limit) return [];
  return [
    notMeasured(
      worst((entry) => entry.most - entry.least),
      limit,
    ),
  ];
}
