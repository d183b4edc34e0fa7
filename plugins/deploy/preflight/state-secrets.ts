import type { Secret } from '../../../core/index.js';
import { findSecrets } from '../../../secrets/index.js';
import {
  isBundlerOutput,
  isDependency,
  placeAt,
  wholeFile,
  type Finding,
  type Place,
  type Project,
  type Severity,
} from '../../hotpocket/index.js';
import { isInState, stateFiles, textOf, type Upload } from './project.js';

const MAX_PER_FILE = 5;
const MAX_COMMENT_LENGTH = 4000;
const COMPILED = /\.(node|wasm|so|dll|dylib)$/i;
const KEY_FILE = /(^|\/)(id_(rsa|ecdsa|ed25519)|[^/]*\.(key|p12|pfx))$/i;
const PRIVATE_FILE = /(^|\/)(\.env(?!\.(example|sample)$)(\.[^/]*)?|\.npmrc|\.git\/config)$/i;

const finding = (place: Place, severity: Severity, what: string): Finding => ({
  ...place,
  rule: 'secret-in-state',
  severity,
  why: `${what} The state folder is copied to every node, where each host's operator can read it.`,
  fix: "Take it out and build again; if it was ever deployed, replace it. A node's own key belongs in ../, outside the state.",
});

/** Libraries show keys in their documentation's examples, and ship shared ones as defaults. */
function isAsLibrariesWrite(text: string, { start }: Secret): boolean {
  const before = text.slice(Math.max(0, start - MAX_COMMENT_LENGTH), start);
  const opened = before.lastIndexOf('/**');
  const isInComment = opened > before.lastIndexOf('*/');
  return isInComment
    ? /@example|```/.test(before.slice(opened))
    : /\bdefaultApiKey = \\?"$/.test(before.slice(-20));
}

/** A database holds its texts as they are. Compiled code holds only look-alikes. */
function contentOf(upload: Upload, file: string): string {
  const text = textOf(upload, file) ?? '';
  if (text !== '' || COMPILED.test(file)) return text;
  return upload.folder.read(file)?.toString('latin1') ?? '';
}

function checkFile(upload: Upload, file: string, sources: readonly string[]): Finding[] {
  const text = contentOf(upload, file);
  const isBundle = isBundlerOutput(text);
  const isBuildersOwn = ({ start, end }: Secret): boolean =>
    sources.some((source) => source.includes(text.slice(start, end)));
  const secrets = findSecrets(text)
    .filter((secret) => !isBundle || !isAsLibrariesWrite(text, secret) || isBuildersOwn(secret))
    .slice(0, MAX_PER_FILE)
    .map(({ kind, start }) =>
      finding(placeAt(file, text, start, '[secret]'), 'high', `This is ${kind}.`),
    );
  if (secrets.length > 0) return secrets;
  if (KEY_FILE.test(file)) return [finding(wholeFile(file), 'high', 'By its name, this is a key.')];
  const isDoubtful = PRIVATE_FILE.test(file) || (/\.pem$/i.test(file) && text === '');
  return isDoubtful ? [finding(wholeFile(file), 'medium', 'Such a file often holds secrets.')] : [];
}

export function checkStateSecrets(upload: Upload, project?: Project): Finding[] {
  const sources = [...(project?.modules.keys() ?? [])]
    .filter((file) => !isInState(upload, file) && !isDependency(file))
    .map((file) => project?.text(file) ?? '');
  return stateFiles(upload)
    .filter((file) => !isDependency(file))
    .flatMap((file) => checkFile(upload, file, sources));
}
