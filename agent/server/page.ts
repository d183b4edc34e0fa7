import { readFile } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import { packagePath } from '../../core/index.js';

const FILES = new Map([
  ['/', { name: 'index.html', type: 'text/html; charset=utf-8' }],
  ['/main.js', { name: 'main.js', type: 'text/javascript; charset=utf-8' }],
  ['/main.css', { name: 'main.css', type: 'text/css; charset=utf-8' }],
  ['/icon.svg', { name: 'icon.svg', type: 'image/svg+xml' }],
]);

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  // EIP-6963 gives a wallet's icon as a data URI.
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
];

export const SECURITY_HEADERS = new Map([
  ['content-security-policy', POLICY.join('; ')],
  ['x-content-type-options', 'nosniff'],
  ['referrer-policy', 'same-origin'],
  ['cross-origin-resource-policy', 'same-origin'],
  ['cache-control', 'no-store'],
]);

/** False if the path is none of the page's files. */
export async function servePage(path: string, response: ServerResponse): Promise<boolean> {
  const file = FILES.get(path);
  if (!file) return false;
  const body = await readFile(packagePath('dist', 'web', file.name));
  response.writeHead(200, { 'content-type': file.type }).end(body);
  return true;
}
