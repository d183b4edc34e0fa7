// Sources that leave no call to record are found by their text, once a rerun has shown that they
// matter.

const DATE_FUNCTION = String.raw`(?<![.\w])(?:datetime|date|time|julianday|unixepoch|strftime|timediff)\s*\(`;

export const SQL_CLOCK = new RegExp(
  [
    String.raw`\bcurrent_(?:timestamp|time|date)\b`,
    // 'now' may be bound as a parameter, on another line than its function.
    String.raw`['"]now\\?['"]`,
    String.raw`(?<![.\w])(?:datetime|julianday|unixepoch)\s*\(\s*(?:'subsec\w*'\s*)?\)`,
    String.raw`(?<![.\w])strftime\s*\(\s*'[^']*'\s*\)`,
    String.raw`\bselect\s+(?:date|time)\(\)`,
  ].join('|'),
  'i',
);
export const SQL_DATE = /\bcurrent_date\b|(?<![.\w])date\s*\(\s*\\?['"]now/i;
export const SQL_RANDOM = /(?<![.\w])(?:random\s*\(\s*\)|randomblob\s*\()/i;
export const SQL_LOCAL_TIME = new RegExp(
  String.raw`${DATE_FUNCTION}.{0,200}'(?:localtime|utc)\\?'`,
  'i',
);

export const ACTIVE_ON = /\bactiveOn\b/;
/** A named import takes its value before any line of the contract runs. */
export const PROCESS_ID = /\bp?pid\b/;

export const STACK_TRACE = /\.stack\b|\bstack\s*[,}]|captureStackTrace|\binspect\(/;
export const OWN_PATH =
  /__dirname|__filename|\bcwd\b|import\.meta|process\.argv|require\.(?:resolve|main|cache)|\bmodule\.(?:filename|paths?|id)\b|\bresolve\(\s*['"`]|path\.resolve\(|realpath|tmpdir/;
export const LOG_LINE = /^\s*console\./;
/** Uses of a path that do not depend on where it is, unless they fail and the error is kept. */
export const HARMLESS_PATH =
  /(?:require|(?:read|write|append)File(?:Sync)?)\([^,]*(?:__dirname|import\.meta)/;
