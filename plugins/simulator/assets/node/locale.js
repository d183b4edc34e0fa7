// Time zone and default locale, in Date, Intl and the toLocale methods.
const { wallClock } = require('./clock.js');
const { current, onStart, perRun, platform } = require('./run.js');
const { beforeFirstRead, wrap, wrapClass } = require('./patch.js');
const { hostFor, relate, tracedSite } = require('./sites.js');

const PARTS = ['FullYear', 'Month', 'Date', 'Hours', 'Minutes'];
const LOCAL_METHODS = [
  ...PARTS.flatMap((part) => [`get${part}`, `set${part}`]),
  ...[
    'getDay',
    'getYear',
    'setYear',
    'getTimezoneOffset',
    'toString',
    'toDateString',
    'toTimeString',
  ],
];
const INTL_CLASSES = [
  ...['Collator', 'DisplayNames', 'ListFormat', 'NumberFormat', 'PluralRules'],
  ...['RelativeTimeFormat', 'Segmenter'],
];
const HAS_ZONE = /(?:\dZ|GMT|UTC|:[\d.]+ ?(?:GMT)?[+-]\d\d:?\d\d)$|^\d{4}-\d\d-\d\d$/;

const setting = perRun(() => {
  const { environment } = current.plan;
  return {
    env: Object.assign(platform.createEnv(), environment),
    isLocaleAgreed: ['LC_ALL', 'LC_MESSAGES', 'LANG'].some((name) => name in environment),
    isZoneAgreed: 'TZ' in environment,
  };
});

// The zone comes from TZ here, but from the host on a real node, where the variable is unset.
const isHidden = (name) => name === 'TZ' && !setting().isZoneAgreed;

function createEnvView() {
  return new Proxy(setting().env, {
    get: (env, name) => (isHidden(name) ? undefined : env[name]),
    has: (env, name) => !isHidden(name) && name in env,
    ownKeys: (env) => Reflect.ownKeys(env).filter((name) => !isHidden(name)),
    set(env, name, value) {
      if (name === 'TZ') setting().isZoneAgreed = true;
      return Reflect.set(env, name, `${value}`);
    },
  });
}
onStart(() => (process.env = createEnvView()));

function inZone(call) {
  const { env, isZoneAgreed } = setting();
  platform.useZone(isZoneAgreed ? (env.TZ ?? 'UTC') : hostFor('time-zone').timeZone);
  return call();
}

/** The arguments, with this node's locale where the contract names none. */
function withLocale(args, position) {
  const isNamed = args[position] !== undefined && args[position]?.length !== 0;
  if (isNamed || setting().isLocaleAgreed) return args;
  return Object.assign([...args], { [position]: hostFor('locale').locale });
}

function formatInZone(call, args) {
  const format = () => call(withLocale(args, 0));
  return args[1]?.timeZone ? format() : inZone(format);
}

function isLocalText(value) {
  if (typeof value === 'string') return !HAS_ZONE.test(value);
  // Any other object is parsed as its text.
  return typeof value === 'object' && value !== null && !(value instanceof Date);
}

for (const name of LOCAL_METHODS) wrap(Date.prototype, name, inZone);
for (const name of ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString']) {
  wrap(Date.prototype, name, formatInZone);
}
wrap(Date, 'parse', (parse, [text]) => (isLocalText(text) ? inZone(parse) : parse()));
wrapClass(globalThis, 'Date', (create, args, isNew) => {
  if (!isNew) return new Date().toString();
  if (args.length === 0) return create([wallClock()]);
  return args.length > 1 || isLocalText(args[0]) ? inZone(create) : create();
});

for (const [{ prototype }, name, position] of [
  [String, 'localeCompare', 1],
  [String, 'toLocaleLowerCase', 0],
  [String, 'toLocaleUpperCase', 0],
  [Number, 'toLocaleString', 0],
  [BigInt, 'toLocaleString', 0],
]) {
  wrap(prototype, name, (call, args) => call(withLocale(args, position)));
}

function createDateFormat(create, args) {
  const site = tracedSite();
  const formatter = formatInZone(create, args);
  for (const name of ['format', 'formatToParts']) {
    const format = formatter[name].bind(formatter);
    const value = (date = wallClock()) => {
      for (const source of ['time-zone', 'locale']) relate(source, site, tracedSite()?.frames);
      return format(date);
    };
    Object.defineProperty(formatter, name, { value, configurable: true, writable: true });
  }
  return formatter;
}

beforeFirstRead(globalThis, 'Intl', () => {
  wrapClass(Intl, 'DateTimeFormat', createDateFormat);
  for (const name of INTL_CLASSES) {
    wrapClass(Intl, name, (create, args) => create(withLocale(args, 0)));
  }
});
