// Writes docs/tools.md from the built registry. With --print, prints it instead.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { createServer } from '../dist/index.js';

const PAGE = fileURLToPath(new URL('../docs/tools.md', import.meta.url));
const OPT_IN = ['simulator', 'evm'];

const cell = (text) => text.replaceAll('|', '\\|').replace(/\s+/g, ' ');
const code = (value) => `\`${typeof value === 'string' ? value : JSON.stringify(value)}\``;

function typeOf(schema) {
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return [...new Set(choices.map(typeOf))].join(' or ');
  if (schema.enum) return schema.enum.map(code).join(', ');
  if ('const' in schema) return code(schema.const);
  if (schema.type === 'array') return `list of ${typeOf(schema.items ?? {})}`;
  if (schema.properties) return `{${Object.keys(schema.properties).map(code).join(', ')}}`;
  if (schema.type === 'object') return `map of ${typeOf(schema.additionalProperties || {})}`;
  return [schema.type ?? 'any'].flat().join(' or ');
}

function fieldTable(heading, { properties = {}, required = [] }) {
  const rows = Object.entries(properties).map(([name, schema]) => {
    const fallback = 'default' in schema ? ` Default: ${code(schema.default)}.` : '';
    const field = code(required.includes(name) ? name : `${name}?`);
    return `| ${[field, typeOf(schema), (schema.description ?? '') + fallback].map(cell).join(' | ')} |`;
  });
  if (rows.length === 0) return `No ${heading.toLowerCase()}.`;
  return [`| ${heading} | Type | Meaning |`, '|---|---|---|', ...rows].join('\n');
}

function toolSection({ name, description, inputSchema, outputSchema, annotations }) {
  const effect = annotations.readOnlyHint ? 'Read-only' : 'Not read-only';
  const reach = annotations.openWorldHint ? 'reaches outside services' : 'offline';
  return [
    `### ${code(name)}`,
    description,
    `_${effect}; ${reach}._`,
    fieldTable('Input', inputSchema),
    fieldTable('Output', outputSchema),
  ].join('\n\n');
}

async function listTools(plugins) {
  const server = createServer({ plugins, env: {}, allowedDirs: ['.'] });
  return server.listTools({ full: true }).finally(() => server.close());
}

const defaults = await listTools([]);
const groups = [['Served by default', defaults]];
for (const id of OPT_IN) {
  const added = (await listTools([id])).filter(
    ({ name }) => !defaults.some((tool) => tool.name === name),
  );
  groups.push([`With \`--plugin ${id}\``, added]);
}

const markdown = [
  '# Tools',
  'Generated from the registry by `npm run docs`. `?` marks an optional field. This is a server with an allowed folder; [Agents](agents.md) says what differs without one, and how to get the whole schemas.',
  ...groups.flatMap(([title, tools]) => [
    `## ${title}`,
    tools.map(({ name }) => `[${code(name)}](#${name.toLowerCase()})`).join(', '),
    ...tools.map(toolSection),
  ]),
].join('\n\n');
const page = `${markdown}\n`;

if (process.argv.includes('--print')) process.stdout.write(page);
else writeFileSync(PAGE, page);
