const { isObject } = require('./fields');
const { MAX_ID_LENGTH, MAX_INPUT_BYTES } = require('./limits');

function parseObject(text) {
  try {
    const value = JSON.parse(text.trim());
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/**
 * `requestId` is the client's own label for an input. `id` is echoed as well: where it names an
 * escrow or a proposal, the reply is about that same one, so the two uses cannot clash.
 */
function echoOf(message) {
  const echo = {};
  for (const name of ['cmd', 'id', 'requestId']) {
    const value = message?.[name];
    const isShortText = typeof value === 'string' && value.length <= MAX_ID_LENGTH;
    if (isShortText || Number.isFinite(value)) echo[name] = value;
  }
  return echo;
}

/** Never throws. `message` is missing unless the input is a JSON object within the size limit. */
function parseRequest({ caller, bytes }) {
  const isTooLarge = bytes.length > MAX_INPUT_BYTES;
  const text = isTooLarge ? '' : bytes.toString('utf8');
  const message = parseObject(text);
  return { caller, isTooLarge, text, message, echo: echoOf(message) };
}

module.exports = { parseRequest };
