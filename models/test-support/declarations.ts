// What the providers' own APIs are known to answer with a 400, in a tool's declaration.

const fieldsOf = (schema) => Object.entries(schema.properties ?? {});

const FAULTS = {
  anthropic: (schema) => [
    fieldsOf(schema).some(([name]) => !/^[\w.-]{1,64}$/.test(name)) && 'has a bad field name',
    Array.isArray(schema.items) && 'is a tuple of an older draft',
  ],
  gemini: (schema) => [
    typeof schema.type !== 'string' && 'needs one type',
    schema.type === 'object' && fieldsOf(schema).length === 0 && 'needs properties',
    schema.type === 'array' && !schema.items?.type && 'needs items',
    schema.type === 'string' && !/^(enum|date-time)?$/.test(schema.format ?? '') && 'has a format',
    schema.enum && (schema.type !== 'string' || schema.enum.includes('')) && 'has a bad enum',
  ],
  'openai-compatible': (schema) => [schema.type === 'array' && !schema.items && 'needs items'],
};

const DECLARED = {
  anthropic: (tool) => [[tool.name, tool.input_schema]],
  gemini: (tool) => tool.functionDeclarations.map(({ name, parameters }) => [name, parameters]),
  'openai-compatible': (tool) => [[tool.function.name, tool.function.parameters]],
};

export function faultsInDeclarations(provider, { tools = [] }) {
  const faultsAt = ([place, schema]) => {
    if (!schema) return [];
    const inner = [...fieldsOf(schema), ['items', schema.items]];
    return [
      ...FAULTS[provider](schema).flatMap((fault) => (fault ? `${place} ${fault}` : [])),
      ...inner.flatMap(([name, each]) => faultsAt([`${place}.${name}`, each])),
    ];
  };
  return tools.flatMap(DECLARED[provider]).flatMap(faultsAt);
}
