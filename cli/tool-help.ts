import type { ToolInfo } from '../core/registry/describe-tool.js';

interface Property {
  type?: string | string[];
  enum?: unknown[];
  anyOf?: Property[];
  default?: unknown;
  description?: string;
}

function typeOf({ type, enum: options, anyOf }: Property): string {
  return (options ?? anyOf?.map(typeOf) ?? [type ?? 'any'].flat()).join('|');
}

export function listTools(tools: readonly ToolInfo[]): string {
  const width = Math.max(...tools.map(({ name }) => name.length));
  return tools
    .map(({ name, description }) => `${name.padEnd(width)}  ${description.split(/(?<=\.)\s/)[0]}`)
    .join('\n');
}

/** What a tool does, and one line for each of its arguments. */
export function explainTool({ name, description, inputSchema }: ToolInfo): string {
  const properties = Object.entries<Property>(inputSchema.properties ?? {});
  const width = Math.max(...properties.map(([field]) => field.length));
  const lines = properties.map(([field, property]) => {
    const facts = [
      typeOf(property),
      inputSchema.required?.includes(field) && 'required',
      'default' in property && `default ${JSON.stringify(property.default)}`,
    ];
    const text = [facts.filter(Boolean).join(', '), property.description].filter(Boolean);
    return `  ${field.padEnd(width)}  ${text.join('. ')}`;
  });
  const heading = lines.length > 0 ? 'Arguments, as one JSON object:' : 'It takes no arguments.';
  return [`${name}: ${description}`, '', heading, ...lines].join('\n');
}
