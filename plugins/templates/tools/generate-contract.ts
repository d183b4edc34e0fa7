import path from 'node:path';
import { clip, defineTool, KernelError, WORKSPACE, z } from '../../../core/index.js';
import { refuseSecret } from '../../../secrets/index.js';
import { dirField, writtenField } from '../../hotpocket/index.js';
import { TemplatesError } from '../errors.js';
import { BUILTIN_TEMPLATES } from '../builtin/index.js';
import { DEFAULT_NAME, toProjectName } from '../project-name.js';
import { TEMPLATES, type TemplateDefinition } from '../template.js';

const ENTRIES = ['src/index.js', 'src/index.ts'];

function findTemplate(
  templates: readonly TemplateDefinition[],
  wanted: string,
): TemplateDefinition {
  const plain = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');
  const template =
    templates.find(({ name }) => name === wanted) ??
    templates.find(({ name }) => plain(name) === plain(wanted));
  if (template) return template;
  throw new TemplatesError('TEMPLATE_NOT_FOUND', `No template is named "${clip(wanted)}".`, {
    hint: `Choose one of: ${templates.map(({ name }) => name).join(', ')}.`,
  });
}

function readAdmin(given = ''): string {
  const admin = given.trim().toLowerCase();
  if (admin === '' || /^ed[0-9a-f]{64}$/.test(admin)) return admin;
  // The value is not repeated: it may be a private key, pasted by mistake.
  throw new KernelError(
    'INVALID_ARGUMENTS',
    '"admin" must be a public key: "ed" and 64 hex digits.',
    {
      hint:
        'It is a HotPocket user key, not a Xahau address. In a generated project, ' +
        '`node client/client.js key` prints yours; in simulate_cluster, {"cmd":"whoami"} gives ' +
        "a named user's. You can also leave it out, and set it later in src/config.json.",
    },
  );
}

function runtimeNotes({ runtime }: TemplateDefinition, admin: string, entry = ''): string[] {
  if (!runtime) return [];
  const notes = [
    `The commands are in ${entry.replace('index', 'contract')}, and README.md lists them. Send ` +
      'JSON with the operation in "cmd"; each input gets one reply, which repeats your "requestId".',
    admin
      ? 'The admin is set in src/config.json. In simulate_cluster, use that key as the user.'
      : 'No admin is set, so privileged commands are refused. Pass `admin`, or set it in ' +
        'src/config.json.',
    `Pass its dir, or its files with entry ${entry}, to check_determinism, check_contract_api and ` +
      'simulate_cluster; they need no install. scenario.json holds rounds to simulate, and the ' +
      'stateFiles that those rounds need.',
    'Once deployed, its code cannot change unless src/config.json named keys in "liveUpgrade".',
  ];
  if (runtime === 'money') {
    notes.push(
      'Credit comes only from an attested payment, and payouts wait in a queue. The admin ' +
        'attests and pays by hand (attest-deposit, mark-paid) until settlement on Xahau is added.',
    );
  }
  return notes;
}

export const generateContract = defineTool({
  name: 'generate_contract',
  description:
    'Generate a complete HotPocket project from a template: contract, client, tests and a ' +
    'simulator scenario. Writes it to dir, never over a file; without dir, returns the files.',
  examples: [
    'I need a voting dApp',
    'generate a HotPocket escrow contract called My Shop',
    'build a subscription app for Evernode',
    'start a new project from the blank template',
    'make a game backend',
    'set up a payment splitter',
    'create a multisig treasury dApp',
    'a streaming payment service',
    'a token gated app',
    'an oracle consumer',
    'generate a HotPocket contract',
    'I need an escrow',
    'a voting system',
  ],
  input: z.object({
    template: z
      .string()
      .describe(
        `${BUILTIN_TEMPLATES.map(({ name }) => name).join(', ')}, or another from list_templates`,
      ),
    name: z
      .string()
      .optional()
      .describe(`Project name, made fit for npm. By default the folder's, or ${DEFAULT_NAME}`),
    dir: dirField.describe('The folder to write it in'),
    admin: z
      .string()
      .optional()
      .describe(
        'HotPocket public key ("ed" and 64 hex digits) of the admin. Without one, privileged ' +
          'commands are refused',
      ),
    typescript: z.boolean().optional().describe('The same project, with typed commands'),
  }),
  output: z.object({
    template: z.string(),
    name: z.string(),
    entry: z.string().optional().describe('The file to give the checkers and the simulator'),
    files: z.record(z.string(), z.string()).optional().describe('Path to text'),
    written: writtenField,
    notes: z.array(z.string()),
  }),
  annotations: { title: 'Generate a contract project', readOnlyHint: true, openWorldHint: false },
  withFolders: { readOnlyHint: false, destructiveHint: false, idempotentHint: true },
  brief: ({ template, name, entry, written, notes }) => ({
    next: 'Read README.md in the folder, write your logic, and check it.',
    ...{ template, name, entry, notes, written },
  }),
  inject: { templates: TEMPLATES, workspace: WORKSPACE },
  async handler({ dir, ...input }, { templates, workspace }) {
    const template = findTemplate(templates, input.template);
    const givenName = input.name ?? (dir ? path.basename(path.resolve(dir)) : DEFAULT_NAME);
    refuseSecret(givenName, '"name"', 'The name goes into the project and its package.');
    const name = toProjectName(givenName);
    const admin = readAdmin(input.admin);
    const { projectFiles } = await import('../project-files.js');
    const files = await projectFiles(template, { name, admin, typescript: input.typescript });
    const entry = ENTRIES.find((file) => file in files);
    const notes = [...(template.notes ?? []), ...runtimeNotes(template, admin, entry)];
    if (name !== givenName) notes.push(`The project is named "${name}", a valid npm name.`);
    if (dir) workspace.write(dir, files);
    const written = dir ? Object.keys(files) : undefined;
    return { template: template.name, name, entry, files, written, notes };
  },
});
