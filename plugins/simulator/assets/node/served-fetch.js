// fetch, for a served host. Node's own has real timers, and takes longer than a whole ledger.
const { brokenConnection, Call, isServed } = require('./outside.js');

const { URL, URLSearchParams } = require('node:url');

function headersOf(fields) {
  const headers = new Map(Object.entries(fields));
  return Object.assign(headers, {
    get: (name) => fields[String(name).toLowerCase()] ?? null,
    has: (name) => Object.hasOwn(fields, String(name).toLowerCase()),
  });
}

function bodyOf(take) {
  const chunks = (async function* () {
    yield await take();
  })();
  const cancel = async () => undefined;
  return {
    [Symbol.asyncIterator]: () => chunks,
    getReader: () => ({ read: () => chunks.next(), cancel, releaseLock() {} }),
    cancel,
  };
}

function responseOf(url, answer) {
  const { status, contentType, body } = answer;
  const text = async () => {
    if (response.bodyUsed) throw new TypeError('Body is unusable: Body has already been read');
    response.bodyUsed = true;
    return body;
  };
  const bytes = async () => Uint8Array.from(Buffer.from(await text()));
  const length = String(Buffer.byteLength(body));
  const response = {
    ...{ url, status, ok: status < 300, statusText: '', redirected: false, bodyUsed: false },
    headers: headersOf({ 'content-length': length, 'content-type': contentType }),
    body: bodyOf(bytes),
    text,
    bytes,
    json: async () => JSON.parse(await text()),
    arrayBuffer: async () => (await bytes()).buffer,
    clone: () => responseOf(url, answer),
  };
  return response;
}

const textOf = (body) =>
  typeof body === 'string' || body instanceof URLSearchParams
    ? String(body)
    : Buffer.from(body).toString();

async function exchange(call, resource, options) {
  const { method = resource.method ?? 'GET', signal = resource.signal } = options ?? {};
  const body = textOf(options?.body ?? (resource.text ? await resource.text() : ''));
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const abort = () => (call.cancel(), reject(signal.reason));
    signal?.addEventListener('abort', abort, { once: true });
    call.ask({ request: { method: String(method).toUpperCase(), body } }, (answer) => {
      signal?.removeEventListener('abort', abort);
      if (answer.fault) reject(new TypeError('fetch failed', { cause: brokenConnection() }));
      else resolve(responseOf(call.url.href, answer));
    });
  });
}

/** Gives nothing if the host is not served. */
function servedFetch([resource, options]) {
  const text = String(resource?.url ?? resource);
  const url = URL.canParse(text) ? new URL(text) : undefined;
  return url && isServed(url) ? exchange(new Call(url), resource, options) : undefined;
}

module.exports = { servedFetch };
