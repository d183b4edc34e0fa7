import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { ClientCredentialsProvider } from '@modelcontextprotocol/sdk/client/auth-extensions.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { WebSocket } from 'ws';
import { createServer } from '../../index.js';
import { startServe, until } from '../../test/serve.js';
import { clientOn } from '../test-support/clients.js';

const STATIC_TOKEN = 'the-static-token';
const RATE_LIMIT = 20;
let issuer, server, resource, key;
let subjects = 0;

async function newKey(kid) {
  const { publicKey, privateKey } = await generateKeyPair('ES256');
  return { kid, privateKey, jwk: { ...(await exportJWK(publicKey)), kid } };
}

const now = () => Math.floor(Date.now() / 1000);
const claims = (changes) => ({
  ...{
    iss: issuer,
    aud: resource,
    sub: `user-${subjects++}`,
    scope: 'other mcp',
    exp: now() + 600,
  },
  ...changes,
});
const sign = (changes, { kid, privateKey } = key) =>
  new SignJWT(claims(changes)).setProtectedHeader({ alg: 'ES256', kid }).sign(privateKey);

const authority = createHttpServer(async ({ url }, response) => {
  const body = {
    '/.well-known/oauth-authorization-server': {
      issuer,
      jwks_uri: `${issuer}/keys`,
      authorization_endpoint: `${issuer}/authorize`,
      token_endpoint: `${issuer}/token`,
      response_types_supported: ['code'],
    },
    '/keys': { keys: [key.jwk] },
    '/token': { access_token: await sign(), token_type: 'Bearer' },
  }[url];
  response.writeHead(body ? 200 : 404, { 'content-type': 'application/json' });
  response.end(JSON.stringify(body ?? {}));
});

beforeAll(async () => {
  key = await newKey('first');
  await once(authority.listen(0, '127.0.0.1'), 'listening');
  issuer = `http://127.0.0.1:${authority.address().port}`;
  server = await startServe([], {
    EVERNODE_MCP_OAUTH_ISSUER: issuer,
    EVERNODE_MCP_OAUTH_SCOPES: 'mcp',
    EVERNODE_MCP_TOKEN: STATIC_TOKEN,
    EVERNODE_MCP_RATE_LIMIT: String(RATE_LIMIT),
  });
  resource = `${server.url}/mcp`;
});
afterAll(() => authority.close().closeAllConnections());

const bearer = (token) => (token ? { authorization: `Bearer ${token}` } : {});
const openSocket = (token) => new WebSocket(`${server.url}/ws`, { headers: bearer(token) });

async function post(token, url = resource) {
  const { status, headers } = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...bearer(token) },
    body: '{"jsonrpc":"2.0","id":1,"method":"ping"}',
  });
  return { status, challenge: headers.get('www-authenticate') ?? undefined };
}

const upgrade = (token) =>
  new Promise((resolve) => {
    const socket = openSocket(token);
    socket.on('open', () => (socket.close(), resolve({ status: 200 })));
    socket.on('unexpected-response', (request, { statusCode, headers }) => {
      request.destroy();
      resolve({ status: statusCode, challenge: headers['www-authenticate'] });
    });
  });

async function onBoth(token) {
  const [http, ws] = [await post(token), await upgrade(token)];
  expect(ws).toEqual(http);
  return http;
}

const challenge = (error) =>
  `Bearer ${error ? `error="${error}", ` : ''}resource_metadata="${server.url}/.well-known/oauth-protected-resource/mcp", scope="mcp"`;

test('a real client goes from 401, through the metadata and the issuer, to a call', async () => {
  expect(await onBoth()).toEqual({ status: 401, challenge: challenge() });
  const authProvider = new ClientCredentialsProvider({
    clientId: 'id',
    clientSecret: 'secret',
    expectedIssuer: issuer,
  });
  const client = await clientOn(
    new StreamableHTTPClientTransport(new URL(resource), { authProvider }),
  );
  expect((await client.callTool({ name: 'list_templates' })).isError).toBeUndefined();
  await client.close();
});

test('a good token works, and so does the static one', async () => {
  const tokens = [await sign(), await sign({ scope: undefined, scp: ['mcp'] }), STATIC_TOKEN];
  for (const token of tokens) expect(await onBoth(token)).toEqual({ status: 200 });
});

test.each([
  ['another audience', () => sign({ aud: 'https://other.example.com/mcp' })],
  ['no audience', () => sign({ aud: undefined })],
  ['another issuer', () => sign({ iss: 'https://other.example.com' })],
  ['an expiry in the past', () => sign({ exp: now() - 1 })],
  ['no expiry', () => sign({ exp: undefined })],
  ['no subject', () => sign({ sub: undefined })],
  ['alg: none', () => new UnsecuredJWT(claims()).encode()],
  [
    'a shared secret',
    () => new SignJWT(claims()).setProtectedHeader({ alg: 'HS256' }).sign(new Uint8Array(32)),
  ],
  ["another's key", async () => sign({}, await newKey(key.kid))],
  ['no JWT in it', () => 'nonsense'],
])('a token with %s gets 401', async (_, make) => {
  expect(await onBoth(await make())).toEqual({
    status: 401,
    challenge: challenge('invalid_token'),
  });
});

test('a token that lacks the scope gets 403', async () => {
  expect(await onBoth(await sign({ scope: 'mcp-read' }))).toEqual({
    status: 403,
    challenge: challenge('insufficient_scope'),
  });
});

test('each subject has a rate limit of its own', async () => {
  const token = await sign();
  for (let call = 0; call < RATE_LIMIT; call++) expect((await post(token)).status).toBe(200);
  expect((await post(token)).status).toBe(429);
  expect((await post(await sign())).status).toBe(200);
});

test('a socket is closed when its token expires', async () => {
  const [code, reason] = await once(openSocket(await sign({ exp: now() + 3 })), 'close');
  expect([code, String(reason)]).toEqual([1008, 'UNAUTHORIZED: The token has expired.']);
});

test('a new key is picked up, and the one that it replaces is dropped', async () => {
  const old = await sign();
  key = await newKey('second');
  const token = await sign();
  await until(async () => (await post(token)).status === 200);
  expect(await onBoth(token)).toEqual({ status: 200 });
  expect((await onBoth(old)).status).toBe(401);
  expect(server.stderr()).not.toContain(token);
});

test("an issuer whose keys cannot be found is the server's fault, and not the token's", async () => {
  const other = createServer({
    env: {},
    port: 0,
    logLevel: 'silent',
    oauthIssuer: `${issuer}/absent`,
  });
  const { url } = await other.listen();
  expect(await post(await sign(), `${url}/mcp`)).toEqual({ status: 503 });
  await other.close();
});

test.each([
  [{ oauthResource: 'https://mcp.example.com/mcp' }, 'no issuer'],
  [{ oauthIssuer: 'http://login.example.com' }, 'expected an https URL'],
  [{ oauthIssuer: 'https://login.example.com', trustedProxies: ['loopback'] }, 'needs the URL'],
])('%j does not start', async (options, problem) => {
  const refused = createServer({ env: {}, port: 0, ...options });
  await expect(refused.listen()).rejects.toThrow(problem);
  await refused.close();
});
