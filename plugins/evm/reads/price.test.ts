import { expect, test } from '@jest/globals';
import { connectEvm, reply, service } from '../test-support/evm.js';

async function start(handle, env) {
  const { url, requests } = await service(handle);
  return {
    requests,
    evm: await connectEvm({ EVERNODE_MCP_COINGECKO_URL: `${url}/api/v3/`, ...env }),
  };
}

test('gives a cheap coin in full, by its current id, and asks once', async () => {
  const quote = { usd: 1.234e-9, eur: 0.25, last_updated_at: 1_700_000_000 };
  const { evm, requests } = await start(() => ({ 'polygon-ecosystem-token': quote }), {
    COINGECKO_API_KEY: 'demo-key',
  });
  expect(await evm.call('getPrice', { crypto: 'MATIC' })).toMatchObject({
    prices: { usd: '0.000000001234', eur: '0.25' },
    updatedAt: '2023-11-14T22:13:20.000Z',
  });
  await evm.call('getPrice', { crypto: 'pol', currencies: 'EUR, usd' });
  expect(requests).toHaveLength(1);
  expect([requests[0].url.pathname, requests[0].headers['x-cg-demo-api-key']]).toEqual([
    '/api/v3/simple/price',
    'demo-key',
  ]);
});

test('says when it went by a symbol, and which currency has no price', async () => {
  const { evm } = await start(({ url }) =>
    url.searchParams.has('symbols') ? { shib: { usd: 1 } } : {},
  );
  expect(await evm.call('getPrice', { crypto: 'SHIB', currencies: ['usd', 'zzz'] })).toMatchObject({
    prices: { usd: '1' },
    notes: [expect.stringContaining('symbol shib'), expect.stringContaining('in zzz')],
  });
});

test.each([
  [/^NOT_FOUND/, () => ({})],
  [/^INVALID_ARGUMENTS/, () => ({ ethereum: {} })],
  [
    /^RATE_LIMITED: .*\nWait 60 s/,
    reply(
      429,
      { status: { error_code: 429, error_message: 'Slow down' } },
      { 'retry-after': '60' },
    ),
  ],
  [/^SERVICE_FAILED: .*HTTP 401.*\n.*COINGECKO_API_KEY/, reply(401, {})],
  [
    /^SERVICE_FAILED: .*change your root URL/,
    reply(400, { status: { error_code: 10010, error_message: 'change your root URL' } }),
  ],
  [/^SERVICE_FAILED: .*holds no prices/, (_, response) => response.end('<html>')],
])('fails with %s', async (error, handle) => {
  const { evm } = await start(handle);
  expect(await evm.callForError('getPrice', { crypto: 'eth' })).toMatch(error);
});
