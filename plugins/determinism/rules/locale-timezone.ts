import { useUtcAndLocale } from '../fixes/utc-and-locale.js';
import { defineRule, type Argument, type Source, type SourceUse } from '../rule.js';
import { calls, lacksArgument, lacksOption, methods } from './sources.js';

const ZONE = /(\dZ|\0Z|\b(GMT|UTC?|[ECMP][SD]T)\b.*|[+-]\d\d:?\d\d)$/i;
const PUBLIC_KEY = /^(ctx|user|node)\.publicKey$/;
const ISO_DAY = /^[\d\0]+(-[\d\0]+){0,2}$/;

/** An ISO day alone is read as UTC. Any other date without a zone is read as local time. */
function isLocalText(text: string): boolean {
  return /\d/.test(text) && !text.endsWith('\0') && !ISO_DAY.test(text) && !ZONE.test(text);
}

function parsesLocalText({ args }: SourceUse): boolean {
  return args[0]?.strings.some(isLocalText) ?? false;
}

const lacksZone = (use: SourceUse): boolean => lacksOption(use, 1, 'timeZone');

const zone = {
  why: "{{source}} works in the host's time zone, so it differs between hosts in different zones.",
  fix: "Work in UTC: getUTCHours(), Date.UTC(…), toISOString(), a final Z, or timeZone: 'UTC'.",
};

const zoned: Source[] = [
  { construct: 'Date', when: (use) => use.args.length > 1 || parsesLocalText(use), ...zone },
  { call: 'Date.parse', when: parsesLocalText, ...zone },
  { hazard: 'date-text', ...zone },
  { hazard: 'zoned-sql', ...zone, fix: "Leave out the 'localtime' or 'utc' modifier." },
  ...methods(
    ['get{FullYear,Year,Month,Date,Day,Hours,Minutes,TimezoneOffset}', 'to{Date,Time}String'],
    zone,
  ),
  ...calls(
    [
      '{moment,dayjs}().{format,startOf,endOf,hour,hours,day,date,month,year}',
      'date-fns.{format,formatISO,startOfDay,endOfDay,startOfWeek,startOfMonth,getHours,getDay}',
    ],
    zone,
  ),
  ...calls('Date().{toString,setFullYear,setMonth,setDate,setHours,setMinutes}', zone),
  ...methods('toLocale{Date,Time}String', { ...zone, when: lacksZone }),
  ...calls('Intl.DateTimeFormat', { ...zone, when: lacksZone }),
  ...methods('toLocaleString', {
    ...zone,
    when: (use) => use.receiver.names.includes('Date()') && lacksZone(use),
  }),
];

/** Node.js takes its zone from `process.env.TZ` as soon as the contract sets it. */
function unlessZoneIsSet(source: Source): Source {
  if (source.hazard) return source;
  return { ...source, when: (use) => use.env('TZ').mayBeMissing && (source.when?.(use) ?? true) };
}

const FORMATTERS =
  'Intl.{DateTimeFormat,NumberFormat,Collator,RelativeTimeFormat,ListFormat,PluralRules,Segmenter,DisplayNames}';
const FORMATTING = ['toLocale{,Date,Time}String', 'toLocale{Lower,Upper}Case'];

const defaultLocale: Source[] = [
  ...calls(FORMATTERS, { when: lacksArgument(0) }),
  ...methods(FORMATTING, { when: lacksArgument(0) }),
  ...methods('localeCompare', { when: lacksArgument(1) }),
];

const isPublicKey = ({ names, strings }: Argument): boolean =>
  strings.length === 0 && names.length > 0 && names.every((name) => PUBLIC_KEY.test(name));

const keyOrder = methods('localeCompare', {
  when: ({ receiver }) => isPublicKey(receiver),
  severity: 'low',
  why: '{{source}} compares public keys. Hex digits have one order in all locales but a few, such as Danish.',
});

const icu = {
  severity: 'low',
  why: '{{source}} names its locale, so it differs only between Node.js builds with different ICU data.',
} as const;

export const localeTimezone = defineRule({
  id: 'locale-timezone',
  severity: 'high',
  strictSeverity: 'medium',
  why: '{{source}} uses the default locale. That is the same on one image, but not across ICU versions or LANG.',
  fix: 'Compare with < and >, store plain numbers and ISO dates, and let the client format them.',
  // The first source that applies is the one reported.
  sources: [
    ...zoned.map(unlessZoneIsSet),
    ...keyOrder,
    ...defaultLocale,
    ...calls(FORMATTERS, icu),
    ...methods([...FORMATTING, 'localeCompare'], icu),
  ],
  mend: useUtcAndLocale,
});
