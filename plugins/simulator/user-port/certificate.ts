// Node can make a key and a signature, but no certificate. The libraries that can take longer to
// load than all of `dev` takes to start, and this one has only the fields that TLS requires.
import { generateKeyPairSync, randomBytes, sign, X509Certificate } from 'node:crypto';

const TAGS = { integer: 2, bits: 3, text: 12, time: 23, sequence: 48, set: 49 };
const ECDSA_WITH_SHA256 = Buffer.from('300a06082a8648ce3d040302', 'hex');
const COMMON_NAME = Buffer.from('0603550403', 'hex');
const DAY_MS = 86_400_000;

/** One DER element, of less than 64 KiB. */
function element(tag: keyof typeof TAGS, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  const { length } = body;
  const size =
    length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length];
  return Buffer.concat([Buffer.of(TAGS[tag], ...size), body]);
}

function inDays(days: number): Buffer {
  const digits = new Date(Date.now() + days * DAY_MS).toISOString().replace(/\D/g, '');
  return element('time', Buffer.from(`${digits.slice(2, 14)}Z`));
}

/** Self-signed, as a real node's is, with a key that lives only in memory. */
export function createCertificate(): { key: string; cert: string } {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const label = element('text', Buffer.from('localhost'));
  const name = element('sequence', element('set', element('sequence', COMMON_NAME, label)));
  const body = element(
    'sequence',
    element('integer', Buffer.of(1), randomBytes(15)),
    ECDSA_WITH_SHA256,
    name,
    element('sequence', inDays(-1), inDays(365)),
    name,
    publicKey.export({ format: 'der', type: 'spki' }),
  );
  const signature = element('bits', Buffer.of(0), sign('sha256', body, privateKey));
  return {
    key: privateKey.export({ format: 'pem', type: 'pkcs8' }).toString(),
    cert: new X509Certificate(element('sequence', body, ECDSA_WITH_SHA256, signature)).toString(),
  };
}
