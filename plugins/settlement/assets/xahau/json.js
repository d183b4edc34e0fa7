/** Gives null for anything but JSON. The parser's own error would quote the text. */
function parseJson(bytes) {
  try {
    return JSON.parse(bytes.toString().trim());
  } catch {
    return null;
  }
}

module.exports = { parseJson };
