import type { IncomingMessage } from 'node:http';
import { errors, jwtVerify, type JWTPayload, type JWTVerifyGetKey } from 'jose';
import { messageOf } from '../../core/errors.js';
import type { Kernel } from '../../core/kernel.js';
import { Challenge, type Caller } from '../network/caller.js';
import { urlHost } from '../network/origin-guard.js';
import { Refusal } from '../rpc/errors.js';
import { issuerKeys } from './issuer-keys.js';

const METADATA_PATH = '/.well-known/oauth-protected-resource';
// Signatures by a public key only: with a shared secret, whoever can check a token can make one.
const ALGORITHMS = [
  ...['RS', 'PS', 'ES'].flatMap((family) => [256, 384, 512].map((bits) => family + bits)),
  ...['EdDSA', 'Ed25519'],
];

/** Why a token is bad. Undefined if the fault is the issuer's, and the token may be good. */
function faultOf(error: unknown): string | undefined {
  if (error instanceof errors.JWTExpired) return 'it has expired';
  if (error instanceof errors.JWTClaimValidationFailed) {
    return `its "${error.claim}" claim is ${error.reason === 'missing' ? 'missing' : 'wrong'}`;
  }
  if (!(error instanceof errors.JOSEError)) return undefined;
  const isIssuers = ['ERR_JOSE_GENERIC', 'ERR_JWKS_TIMEOUT', 'ERR_JWKS_INVALID'];
  return isIssuers.includes(error.code) ? undefined : 'it is no JWT that the issuer has signed';
}

/** `scope` is the standard's claim. Entra and Okta use `scp`. */
const scopesOf = ({ scope, scp }: JWTPayload): string[] =>
  [scope, scp].flat().flatMap((each) => (typeof each === 'string' ? each.split(' ') : []));

/** An OAuth 2.1 resource server: it checks the JWTs of one issuer, and issues none. */
export class ResourceServer {
  private readonly keys: JWTVerifyGetKey;

  constructor(
    private readonly kernel: Kernel,
    private readonly issuer: string,
  ) {
    this.keys = issuerKeys(issuer, kernel.config.oauthJwksUrl);
  }

  /** The document of RFC 9728, if the path is one where clients look for it. */
  metadataAt(path: string, request: IncomingMessage): object | undefined {
    if (!path.startsWith(METADATA_PATH)) return undefined;
    const { oauthScopes } = this.kernel.config;
    return {
      resource: this.resourceOf(request),
      authorization_servers: [this.issuer],
      scopes_supported: oauthScopes.length > 0 ? oauthScopes : undefined,
      bearer_methods_supported: ['header'],
    };
  }

  async verify(token: string | undefined, request: IncomingMessage): Promise<Caller> {
    if (token === undefined) throw this.challenge(request, 401, 'A token is required.');
    const { oauthAudience, oauthScopes } = this.kernel.config;
    const { payload } = await jwtVerify(token, this.keys, {
      issuer: this.issuer,
      audience: oauthAudience ?? this.resourceOf(request),
      algorithms: ALGORITHMS,
      requiredClaims: ['exp'],
    }).catch((error: unknown) => {
      const fault = faultOf(error);
      throw fault ? this.invalid(request, fault) : this.issuerFailed(error);
    });
    const { sub: subject = payload.client_id, exp = 0 } = payload;
    if (typeof subject !== 'string') throw this.invalid(request, 'its "sub" claim is missing');
    const granted = scopesOf(payload);
    const lacking = oauthScopes.filter((scope) => !granted.includes(scope));
    if (lacking.length > 0) {
      const message = `The token lacks the scope ${lacking.join(', ')}.`;
      throw this.challenge(request, 403, message, 'insufficient_scope');
    }
    return { subject, expiresAtMs: exp * 1000 };
  }

  /** Never from the Host header, by which a caller could choose the audience. */
  private resourceOf({ socket }: IncomingMessage): string {
    const { oauthResource, host } = this.kernel.config;
    return oauthResource ?? `http://${urlHost(host)}:${socket.localPort}/mcp`;
  }

  private invalid(request: IncomingMessage, fault: string): Challenge {
    return this.challenge(request, 401, `The token is refused: ${fault}.`, 'invalid_token');
  }

  private challenge(
    request: IncomingMessage,
    status: 401 | 403,
    message: string,
    error?: string,
  ): Challenge {
    const resource = this.resourceOf(request);
    const { origin, pathname } = new URL(resource);
    return new Challenge(status, message, `Get one for ${resource} from ${this.issuer}.`, {
      error,
      resource_metadata: origin + METADATA_PATH + pathname.replace(/\/$/, ''),
      scope: this.kernel.config.oauthScopes.join(' '),
    });
  }

  private issuerFailed(error: unknown): Refusal {
    this.kernel.logger.error("the issuer's keys could not be read", { cause: messageOf(error) });
    const message = "The token could not be checked, as the issuer's keys could not be read.";
    return new Refusal(503, 'SERVICE_FAILED', message, 'Try again shortly.', 1);
  }
}
