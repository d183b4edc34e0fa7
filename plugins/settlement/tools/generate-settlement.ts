import {
  defineTool,
  KernelError,
  plainName,
  TOOLS,
  WORKSPACE,
  z,
  type Tools,
} from '../../../core/index.js';
import { dirField, writtenField } from '../../hotpocket/index.js';
import { CUSTOM, settlementInput, settlementOutput } from '../schema.js';

/** The template's own spelling of its name. With no templates loaded, there is none to compare. */
async function moneyTemplate(given: string, tools: Tools): Promise<string> {
  const { details } = tools.has('list_templates')
    ? await tools.call<{ details: { name: string; holdsMoney: boolean }[] }>('list_templates')
    : { details: [{ name: given.toLowerCase().replace(/\W/g, '_'), holdsMoney: true }] };
  const names = details.flatMap(({ name, holdsMoney }) => (holdsMoney ? name : []));
  const template = [...names, CUSTOM].find((name) => plainName(name) === plainName(given));
  if (template) return template;
  throw new KernelError('INVALID_ARGUMENTS', 'template is not one that holds money.', {
    hint: `Choose one of: ${names.join(', ')}; or ${CUSTOM}, for your own contract that uses withMoney.`,
  });
}

export const generateSettlement = defineTool({
  name: 'generate_settlement',
  description:
    'Generate the code that lets a contract take deposits and multisign payouts on Xahau, each once. ' +
    'Also gives the unsigned SignerListSet, and the xahc commands that build, prove and install a ' +
    'spending-limit Hook. Signs and submits nothing, and gives no safety verdict.',
  examples: [
    'add settlement with a limit of 5000000 drops',
    'generate Xahau payouts for the escrow',
    'let it pay out at most 5 XAH, with a guardrail',
  ],
  input: settlementInput.extend({
    dir: dirField.describe('The project to add the files to'),
    force: z.boolean().optional().describe('With dir, replace files that were edited'),
  }),
  output: settlementOutput.partial({ files: true }).extend({ written: writtenField }),
  annotations: { title: 'Generate Xahau settlement', readOnlyHint: true, openWorldHint: false },
  withFolders: { readOnlyHint: false, destructiveHint: true, idempotentHint: true },
  brief: (output) => ({
    next: 'Run npm install, and check and simulate the project again. Give the user `steps` and `notes`.',
    written: output.written,
    ...output,
    files: undefined,
  }),
  inject: { workspace: WORKSPACE, tools: TOOLS },
  async handler({ dir, force, ...input }, { workspace, tools }) {
    const template = await moneyTemplate(input.template, tools);
    const { generate } = await import('../generate.js');
    const result = generate({ ...input, template });
    if (dir === undefined) return result;
    const { filesToAdd } = await import('../add-to-project.js');
    const files = filesToAdd(await workspace.open({ dir }), result, { force });
    workspace.write(dir, files, { overwrite: true });
    // The first step is the writing that has just been done.
    const steps = [`Run npm install in ${dir}.`, ...result.steps.slice(1)];
    return { ...result, steps, written: Object.keys(files) };
  },
});
