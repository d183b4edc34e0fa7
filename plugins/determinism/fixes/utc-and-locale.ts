import type { Node } from '@babel/types';
import type { Mend, MendContext, Site, TextEdit } from '../mend.js';
import { isMember, isNamed } from '../queries/nodes.js';
import { initialValueOf } from '../queries/uses.js';
import { appendArguments, argumentsOf, between, endOf, inQuotesOf, insertAfter } from './edits.js';
import { insertBefore, isParenthesized, replace, startOf } from './edits.js';

const LOCALE = "'en-US'";
const ZONE = "timeZone: 'UTC'";
const LOCAL_PART = /^([gs]et)(FullYear|Month|Date|Day|Hours|Minutes)$/;
// What a template fills in is \0.
const ISO_WITHOUT_ZONE = /^[\d\0-]+[T ][\d\0]+(:[\d\0]+){1,2}(\.\d+)?$/;
const AS_UTC: Record<string, string> = {
  toString: 'toUTCString()',
  toDateString: 'toUTCString().slice(0, 16)',
  toTimeString: 'toUTCString().slice(17)',
};

type Edits = TextEdit[] | undefined;

/** A date that is joined to a text, or given to `String`. */
function dateAsText(context: MendContext, node: Node): Edits {
  const parts =
    node.type === 'BinaryExpression'
      ? [node.left, node.right]
      : [node, ...(argumentsOf(context, node) ?? [])];
  const date = parts.find(
    (part) => context.namesOf(part).join() === 'Date()' && context.constantsOf(part).length === 0,
  );
  const isSimple =
    date && /^(Identifier|MemberExpression|CallExpression|NewExpression)$/.test(date.type);
  return isSimple ? [insertAfter(date, '.toUTCString()')] : undefined;
}

/** `new Date(year, month, …)`, or a text with a time and no zone. */
function dateFromParts(context: MendContext, call: Node, args: readonly Node[]): Edits {
  const [first] = args;
  if (!first || args.some(isParenthesized)) return undefined;
  if (args.length > 1)
    return [insertBefore(first, 'Date.UTC('), between(call, endOf(call) - 1, endOf(call) - 1, ')')];
  const texts = context.constantsOf(first).map(String);
  if (texts.length === 0 || !texts.every((text) => ISO_WITHOUT_ZONE.test(text))) return undefined;
  const isText = first.type === 'StringLiteral' || first.type === 'TemplateLiteral';
  if (isText) return [between(call, endOf(first) - 1, endOf(first) - 1, 'Z')];
  return [insertAfter(first, inQuotesOf(context, call, " + 'Z'"))];
}

function withZone(context: MendContext, options: Node): Edits {
  const zone = inQuotesOf(context, options, ZONE);
  if (/\btimeZone\b/.test(context.textOf(initialValueOf(context, options) ?? options))) return [];
  if (options.type !== 'ObjectExpression')
    return [insertBefore(options, `{ ${zone}, ...`), insertAfter(options, ' }')];
  const last = options.properties.at(-1);
  return [last ? insertAfter(last, `, ${zone}`) : replace(options, `{ ${zone} }`)];
}

/** Names the locale, which is argument `position`, and the zone in the options after it. */
function nameLocale(context: MendContext, call: Node, position: number, needsZone: boolean): Edits {
  const args = argumentsOf(context, call) ?? [];
  const [locale, options] = args.slice(position);
  if (args.length < position || args.some(isParenthesized)) return undefined;
  const added = [...(locale ? [] : [LOCALE]), ...(needsZone && !options ? [`{ ${ZONE} }`] : [])];
  const isUnnamed = locale && /^(undefined|\[\])$/.test(context.textOf(locale));
  return [
    ...(isUnnamed ? [replace(locale, inQuotesOf(context, call, LOCALE))] : []),
    ...(added.length > 0
      ? [
          appendArguments(
            context,
            call,
            added.map((code) => inQuotesOf(context, call, code)),
          ),
        ]
      : []),
    ...((needsZone && options && withZone(context, options)) || []),
  ];
}

function methodInUtc(context: MendContext, name: string, call: Node): Edits {
  const callee = 'callee' in call ? call.callee : undefined;
  if (!isMember(callee) || callee.computed) return undefined;
  const { object, property } = callee;
  const method = context.textOf(property);
  const fromName = (text: string): TextEdit => between(call, startOf(property), endOf(call), text);
  if (name.startsWith('moment()')) return [insertBefore(property, 'utc().')];
  if (/^(dayjs|date-fns)/.test(name)) return undefined;
  if (LOCAL_PART.test(method)) return [replace(property, method.replace(LOCAL_PART, '$1UTC$2'))];
  if (method === 'getTimezoneOffset') return [replace(call, '0')];
  if (Object.hasOwn(AS_UTC, method)) return [fromName(AS_UTC[method] ?? '')];
  if (method === 'localeCompare') return nameLocale(context, call, 1, false);
  const isDate = /Date|Time/.test(method) || isNamed(context, object, 'Date()');
  return method.startsWith('toLocale') ? nameLocale(context, call, 0, isDate) : undefined;
}

function inSql(context: MendContext, { file, offset }: Site): Edits {
  const source = context.sourceOf(file);
  const comma = /,\s*$/.exec(source.slice(Math.max(0, offset - 40), offset))?.[0];
  const modifier = /^['"](localtime|utc)['"]/i.exec(source.slice(offset, offset + 11))?.[0];
  return comma && modifier
    ? [{ file, start: offset - comma.length, end: offset + modifier.length, text: '' }]
    : undefined;
}

function editsFor(site: Site, context: MendContext): Edits {
  const { node, name } = site;
  if (name.startsWith('SQL')) return inSql(context, site);
  if (!node) return undefined;
  if (name.startsWith('A Date')) return dateAsText(context, node);
  const args = argumentsOf(context, node);
  if (!args) return undefined;
  if (name === 'Date' || name === 'Date.parse') return dateFromParts(context, node, args);
  if (name.startsWith('Intl.')) return nameLocale(context, node, 0, name === 'Intl.DateTimeFormat');
  return methodInUtc(context, name, node);
}

export function useUtcAndLocale(site: Site, context: MendContext): Mend {
  const edits = editsFor(site, context);
  return edits?.length ? { title: 'Work in UTC and in a named locale', edits } : undefined;
}
