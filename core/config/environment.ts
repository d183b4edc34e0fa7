import type { Environment } from '../plugin/settings.js';
import { LIMIT_NAMES } from './schema.js';

const SCALARS = [
  ...['host', 'port', 'token', 'rateLimit', 'cacheUrl', 'dataDir', 'logLevel'],
  ...['oauthIssuer', 'oauthResource', 'oauthAudience', 'oauthJwksUrl'],
];
const LISTS = ['allowedOrigins', 'allowedHosts', 'trustedProxies', 'oauthScopes'];

export const variableFor = (field: string): string =>
  `EVERNODE_MCP_${field.replace(/[A-Z]/g, '_$&').toUpperCase()}`;

/** An empty variable counts as unset, as it does in most shells and container files. */
export const readVariable = (env: Environment, name: string): string | undefined =>
  env[name]?.trim() || undefined;

function read(
  env: Environment,
  fields: readonly string[],
  convert: (text: string) => unknown = (text) => text,
): Record<string, unknown> {
  return Object.fromEntries(
    fields.flatMap((field) => {
      const text = readVariable(env, variableFor(field));
      return text === undefined ? [] : [[field, convert(text)]];
    }),
  );
}

/** Plugins are left out on purpose: only a flag or a named config file loads code. */
export function configFromEnvironment(env: Environment): Record<string, unknown> {
  return {
    ...read(env, SCALARS),
    ...read(env, LISTS, (text) => text.split(/[\s,]+/).filter(Boolean)),
    limits: read(env, LIMIT_NAMES),
  };
}
