// What a project was generated from.
import { readFileSync } from 'node:fs';
import { decodeText, KernelError, packagePath, parseJsonFile, z } from '../../../core/index.js';
import type { Folder } from '../../../core/index.js';
import { RUNTIME_FOLDER } from '../../hotpocket/index.js';
import { TemplatesError } from '../errors.js';
import { fingerprint, LOCK_FILE, lockSchema } from '../lock.js';

type Fingerprints = Record<string, string>;

/** The fingerprints of what version 0.1.0 generated, which wrote no lock. */
interface Unversioned {
  shared: Fingerprints;
  settlement: Fingerprints;
  templates: Record<string, Fingerprints>;
}

export interface Origin {
  name: string;
  /** Undefined for the runtime of 0.1.0, which had none. */
  version: string | undefined;
  template: string | undefined;
  /** The files that were generated. */
  recorded: Fingerprints;
  text(file: string): string | undefined;
  /** Whether the file is there, and is as it was generated. */
  isUnedited(file: string): boolean;
}

function readJson<Value>(
  folder: Folder,
  file: string,
  schema: z.ZodType<Value>,
): Value | undefined {
  const bytes = folder.read(file);
  const parsed = bytes && schema.safeParse(parseJsonFile(bytes, `project's ${file}`));
  if (!parsed || parsed.success) return parsed?.data;
  throw new KernelError('INVALID_FILE', `${file} is not in the form that was generated.`, {
    hint: 'Restore it from version control.',
  });
}

/** A file's fingerprints as a template, for each place near its start where the name may stand. */
function templateFingerprints(text: string, name: string): string[] {
  const places = [...text.slice(0, 80)].flatMap((_, at) => (text.startsWith(name, at) ? at : []));
  const unfilled = places.map(
    (at) => `${text.slice(0, at)}{{name}}${text.slice(at + name.length)}`,
  );
  return [text, ...unfilled].map(fingerprint);
}

export function readOrigin(folder: Folder): Origin {
  const manifest = readJson(folder, 'package.json', z.looseObject({ name: z.string().optional() }));
  const lock = readJson(folder, LOCK_FILE, lockSchema);
  const text = (file: string): string | undefined => {
    const bytes = folder.read(file);
    return bytes && decodeText(bytes, file, { lossy: true });
  };
  const name = manifest?.name || 'mycontract';
  const matches = (file: string, wanted: string | undefined): boolean => {
    const present = text(file);
    return present !== undefined && templateFingerprints(present, name).includes(wanted ?? '');
  };
  if (manifest && lock) {
    const { runtime: version, template, files: recorded } = lock;
    const isUnedited = (file: string): boolean => matches(file, recorded[file]);
    return { name, version, template, recorded, text, isUnedited };
  }

  const asset = packagePath('plugins', 'templates', 'assets', 'unversioned.json');
  const { shared, settlement, templates } = JSON.parse(readFileSync(asset, 'utf8')) as Unversioned;
  const isGenerated = ['round.js', 'dispatch.js'].some((file) => text(`${RUNTIME_FOLDER}/${file}`));
  const hasLostLock = folder.stat(`${RUNTIME_FOLDER}/package.json`) !== undefined;
  if (!manifest || !isGenerated || hasLostLock) {
    throw new TemplatesError('NOT_GENERATED', `${folder.location} is not a generated project.`, {
      hint: `It needs package.json, and ${hasLostLock ? `its ${LOCK_FILE}, which is missing` : RUNTIME_FOLDER}. Give the folder that \`new\` wrote.`,
    });
  }
  const [template, own] =
    Object.entries(templates).find(([, files]) =>
      Object.entries(files).some(([file, wanted]) => matches(file, wanted)),
    ) ?? [];
  const recorded = { ...settlement, ...shared, ...own };
  const isUnedited = (file: string): boolean =>
    matches(file, recorded[file]) || matches(file, settlement[file]);
  return { name, version: undefined, template, recorded, text, isUnedited };
}
