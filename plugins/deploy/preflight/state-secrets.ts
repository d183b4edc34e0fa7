import { findSecrets } from '../secrets.js';
import {
  placeAt,
  wholeFile,
  type Finding,
  type Place,
  type Severity,
} from '../../hotpocket/index.js';
import { isDependency, stateFiles, textOf, type Project } from './project.js';

const MAX_PER_FILE = 5;
const CODE = /\.([cm]?[jt]s|map|html|md)$/i;
const KEY_FILE = /(^|\/)(id_(rsa|ecdsa|ed25519)|[^/]*\.(key|p12|pfx))$/i;
const PRIVATE_FILE = /(^|\/)(\.env(?!\.(example|sample)$)(\.[^/]*)?|\.npmrc|\.git\/config)$/i;

const finding = (place: Place, severity: Severity, what: string): Finding => ({
  ...place,
  rule: 'secret-in-state',
  severity,
  why: `${what} The state folder is copied to every node, where each host's operator can read it.`,
  fix: "Take it out and build again; if it was ever deployed, replace it. A node's own key belongs in ../, outside the state.",
});

/** Bundled libraries show made-up keys in their documentation comments. */
function isInDocComment(text: string, offset: number): boolean {
  return /\n[ \t]*\*[^/\n][^\n]*$/.test(text.slice(Math.max(0, offset - 200), offset));
}

function checkFile(file: string, text: string): Finding[] {
  const isCode = CODE.test(file);
  const secrets = findSecrets(text, { isCode })
    .filter(({ start }) => !(isCode && isInDocComment(text, start)))
    .slice(0, MAX_PER_FILE)
    .map(({ kind, start }) =>
      finding(placeAt(file, text, start, '[secret]'), 'high', `This is ${kind}.`),
    );
  if (secrets.length > 0) return secrets;
  if (KEY_FILE.test(file)) return [finding(wholeFile(file), 'high', 'By its name, this is a key.')];
  const isDoubtful = PRIVATE_FILE.test(file) || (/\.pem$/i.test(file) && text === '');
  return isDoubtful ? [finding(wholeFile(file), 'medium', 'Such a file often holds secrets.')] : [];
}

export const checkStateSecrets = (project: Project): Finding[] =>
  stateFiles(project)
    .filter((file) => !isDependency(file))
    .flatMap((file) => checkFile(file, textOf(project, file) ?? ''));
