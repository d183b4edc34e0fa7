// The shape of "sources" in config.json.
const { ensure } = require('./runtime/errors');
const { check, integer, object, optional, text } = require('./runtime/fields');

function matching(pattern, expected) {
  return (value, name) => {
    check(typeof value === 'string' && pattern.test(value), name, expected);
    return value;
  };
}

const key = matching(/^[a-z0-9][\w./-]{0,63}$/i, 'a name of up to 64 letters, digits and _ . / -');

const source = object({
  key,
  url: optional(matching(/^https?:\/\/\S{1,2000}$/i, 'an http or https URL')),
  file: optional(matching(/^\w[\w.-]{0,99}$/, 'a file name, with no folder')),
  path: optional(text(200)),
  decimals: optional(integer(0, 12)),
});

function checkSources(sources) {
  for (const [index, { key, url, file }] of sources.entries()) {
    const isFirst = sources.findIndex((other) => other.key === key) === index;
    ensure(isFirst, 'bad-config', `Two sources have the key "${key}".`);
    ensure(!url !== !file, 'bad-config', `The source "${key}" needs either "url" or "file".`);
  }
}

module.exports = { checkSources, key, source };
