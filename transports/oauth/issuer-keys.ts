import { createRemoteJWKSet, type JWTVerifyGetKey } from 'jose';
import { isRecord } from '../../core/config/merge.js';
import { secureUrl } from '../../core/config/schema.js';

const TIMEOUT_MS = 5000;
// A token with an unknown key has the keys fetched again, at most this often.
const COOLDOWN_MS = 1000;

/** Where RFC 8414, and then OpenID Connect, put an issuer's metadata. */
function metadataUrls(issuer: string): string[] {
  const { origin, pathname } = new URL(issuer);
  const tenant = pathname.replace(/\/$/, '');
  return [
    `${origin}/.well-known/oauth-authorization-server${tenant}`,
    `${origin}${tenant}/.well-known/openid-configuration`,
  ];
}

async function discoverKeysUrl(issuer: string): Promise<string> {
  let problem = 'publishes no metadata with a jwks_uri';
  for (const url of metadataUrls(issuer)) {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(url, { signal, redirect: 'manual' });
    const metadata: unknown = await response.json().catch(() => undefined);
    if (!response.ok || !isRecord(metadata) || metadata.jwks_uri === undefined) continue;
    const keysUrl = secureUrl.safeParse(metadata.jwks_uri).data;
    if (metadata.issuer !== issuer) problem = `calls itself ${JSON.stringify(metadata.issuer)}`;
    else if (keysUrl === undefined) problem = 'has a jwks_uri that is not https';
    else return keysUrl;
  }
  throw new Error(`${issuer} ${problem}`);
}

/** The issuer's signing keys. They are looked for at the first token, and again after a failure. */
export function issuerKeys(issuer: string, keysUrl: string | undefined): JWTVerifyGetKey {
  let keys: Promise<JWTVerifyGetKey> | undefined;
  const open = async (): Promise<JWTVerifyGetKey> => {
    try {
      return createRemoteJWKSet(new URL(keysUrl ?? (await discoverKeysUrl(issuer))), {
        timeoutDuration: TIMEOUT_MS,
        cooldownDuration: COOLDOWN_MS,
      });
    } catch (error) {
      setTimeout(() => (keys = undefined), COOLDOWN_MS).unref();
      throw error;
    }
  };
  return async (header, token) => (await (keys ??= open()))(header, token);
}
