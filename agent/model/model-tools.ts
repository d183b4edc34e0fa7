import { jsonSchema, type JSONSchema7, type ToolSet } from 'ai';
import { createRedactor } from '../../secrets/index.js';
import { filledIn } from '../conversation/defaults.js';
import type { Turn } from '../engine.js';
import type { Json, ToolOutcome, UploadPurpose } from '../protocol.js';
import { portableObject, wireName } from './portable-schema.js';

const MAX_TEXT_LENGTH = 6000;
const MAX_RESULT_LENGTH = 24_000;
/** Of no use to a model, and long. */
const BYTE_FIELDS = ['transaction', 'bytecode', 'abi'];
const CARD_NOTE = 'Shown to the person as a card. Nothing is sent unless they confirm it.';

const shorten = (_key: string, value: unknown): unknown =>
  typeof value === 'string' && value.length > MAX_TEXT_LENGTH
    ? `${value.slice(0, MAX_TEXT_LENGTH)}… (cut)`
    : value;

/** A tool's result, cut to a size that a model can be sent on every later step. */
export function forModel(outcome: ToolOutcome): Json {
  // A tool may hand the person's own files back unmasked, but not to a model.
  const { output, error } = createRedactor().result(outcome);
  if (error) return { error };
  const fields = Object.entries(output).filter(
    ([key]) => !output.transaction || !BYTE_FIELDS.includes(key),
  );
  const text = JSON.stringify(Object.fromEntries(fields), shorten);
  const data =
    text.length > MAX_RESULT_LENGTH
      ? `${text.slice(0, MAX_RESULT_LENGTH)}… (cut)`
      : (JSON.parse(text) as Json);
  return output.transaction ? { data, note: CARD_NOTE } : { data };
}

const oneText = <Name extends string, Value>(
  name: Name,
  schema: JSONSchema7 = {},
): ReturnType<typeof jsonSchema<Record<Name, Value>>> =>
  jsonSchema({
    type: 'object',
    properties: { [name]: { type: 'string', ...schema } },
    required: [name],
  });

const PURPOSES: UploadPurpose[] = ['deploy', 'audit', 'check'];

export function toolSetFor(turn: Turn): ToolSet {
  const served = turn.tools.map((tool) => {
    const { name, description, inputSchema } = tool;
    const required = inputSchema.required?.filter(
      (field) => !filledIn(tool).includes(field) && field !== 'networkName',
    );
    const { schema, restore } = portableObject({ ...inputSchema, required } as JSONSchema7);
    const execute = async (args: Json): Promise<Json> =>
      forModel(await turn.callTool({ name, args: restore(args) as Json }));
    return [wireName(name), { description, inputSchema: jsonSchema(schema), execute }];
  });
  return {
    ...(Object.fromEntries(served) as ToolSet),
    openUploadDialog: {
      description:
        'Ask the person for a .sol file to deploy or audit, or for HotPocket files to check.',
      inputSchema: oneText<'purpose', UploadPurpose>('purpose', { enum: PURPOSES }),
      execute: ({ purpose }: { purpose: UploadPurpose }) => {
        if (!PURPOSES.includes(purpose))
          return { error: `purpose is one of ${PURPOSES.join(', ')}` };
        turn.openUpload(purpose);
        return { note: 'The dialog is open.' };
      },
    },
    offerNetworkSwitch: {
      description: "Show a button that switches the person's wallet to a network.",
      inputSchema: oneText<'networkName', string>('networkName'),
      execute: async ({ networkName }: { networkName: string }) =>
        forModel(await turn.offerNetwork(networkName)),
    },
  };
}
