import { homedir, availableParallelism } from 'node:os';
import path from 'node:path';
import { z } from 'zod';

export const CONFIG_VERSION = 1;
export const LOG_LEVELS = ['silent', 'error', 'warn', 'info', 'debug'] as const;

const MIB = 1024 * 1024;
const count = (fallback: number): z.ZodDefault<z.ZodInt32> => z.int32().min(1).default(fallback);
const names = z.array(z.string().trim().min(1)).default([]);

const origin = z
  .string()
  .trim()
  .refine(
    (text) => /^[a-z][\w+.-]*:\/\/[^/*\s]+\/?$/i.test(text) && URL.canParse(text),
    'expected an origin such as https://app.example.com, with no path or wildcard',
  );

const hostName = z
  .string()
  .trim()
  .regex(/^[^/*@\s]+$/, 'expected a name such as mcp.example.com, with no scheme or wildcard');

const SECURE_URL = /^(https:\/\/[^/]|http:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(\/|$))[^#]*$/;

/** Kept as it is written, since a token's issuer and audience are compared as text. */
export const secureUrl = z
  .string()
  .trim()
  .refine(
    (text) => SECURE_URL.test(text) && URL.canParse(text),
    'expected an https URL, or an http one on loopback',
  );

// No shell stands between a config file, or an MCP client's `env`, and this process.
const expandHome = (file: string): string => file.replace(/^~(?=$|[\\/])/, () => homedir());

const limits = z.strictObject({
  maxMessageBytes: count(8 * MIB),
  maxJsonDepth: count(64),
  maxBatchSize: count(100),
  maxCallsInFlight: count(4096),
  maxCallsInFlightPerClient: count(1024),
  maxConnections: count(1024),
  maxBufferedBytes: count(32 * MIB),
  callTimeoutMs: count(60_000),
  heartbeatMs: count(30_000),
  drainMs: count(30_000),
  // One core is left for the thread that answers clients.
  workers: count(Math.min(4, Math.max(1, availableParallelism() - 1))),
  workerQueue: count(128),
  workerMemoryMb: count(1024),
  cacheBytes: count(32 * MIB),
});

export const configSchema = z.strictObject({
  version: z.literal(CONFIG_VERSION).default(CONFIG_VERSION),
  plugins: z.array(z.string().trim().min(1).overwrite(expandHome)).default([]),
  without: names,
  host: z.string().trim().min(1).default('127.0.0.1'),
  port: z.int().min(0).max(65_535).default(8787),
  token: z
    .string()
    .trim()
    .regex(/^[\x21-\x7e]+$/, 'expected printable ASCII with no spaces')
    .optional(),
  oauthIssuer: secureUrl.optional(),
  oauthResource: secureUrl.optional(),
  oauthAudience: z.string().trim().min(1).optional(),
  oauthJwksUrl: secureUrl.optional(),
  oauthScopes: z
    .array(z.string().regex(/^[!#-[\]-~]+$/, 'expected one scope, with no spaces or quotes'))
    .default([]),
  allowUnauthenticated: z.boolean().default(false),
  allowedOrigins: z.array(origin).default([]),
  allowedHosts: z.array(hostName).default([]),
  allowedDirs: z.array(z.string().min(1).overwrite(expandHome)).default([]),
  trustedProxies: names,
  rateLimit: z.int().min(0).default(6000),
  cacheUrl: z
    .url({ protocol: /^rediss?$/, error: 'expected a redis:// or rediss:// URL' })
    .optional(),
  dataDir: z
    .string()
    .min(1)
    .overwrite(expandHome)
    .default(() => path.join(homedir(), '.evernode-mcp')),
  logLevel: z.enum(LOG_LEVELS).default('warn'),
  limits: limits.prefault({}),
  settings: z.record(z.string(), z.record(z.string(), z.unknown())).default({}),
});

export type Config = z.output<typeof configSchema>;
export type ConfigInput = z.input<typeof configSchema>;
export type Limits = Config['limits'];

export const LIMIT_NAMES: readonly string[] = Object.keys(limits.shape);
