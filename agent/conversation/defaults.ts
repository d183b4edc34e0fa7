import type { Json, ToolInfo, Wallet } from '../protocol.js';
import type { Held } from './subjects.js';

const ACCOUNT_FIELDS: Readonly<Record<string, string | undefined>> = {
  showAddress: 'address',
  getBalance: 'address',
  getTokenBalance: 'address',
  getTransactions: 'address',
  prepareTransaction: 'address',
  prepareTokenTransfer: 'address',
  listDeployedContracts: 'userAddress',
  describeContracts: 'userAddress',
  prepareContractInteraction: 'userAddress',
  deploySC: 'userAddress',
};
const CODE_FIELDS = {
  project: ['files', 'source', 'entry'],
  solidity: ['source', 'fileName'],
};

const takes = ({ inputSchema }: ToolInfo, field: string): boolean =>
  Object.hasOwn(inputSchema.properties ?? {}, field);

/** The kind of code that a tool reads, by its schema. */
export function codeTakenBy(tool: ToolInfo): keyof typeof CODE_FIELDS | undefined {
  if (takes(tool, 'files')) return 'project';
  const source = tool.inputSchema.properties?.source as { description?: string } | undefined;
  return source?.description?.includes('Solidity') ? 'solidity' : undefined;
}

/** The fields that code fills in when an engine leaves them out, beside `networkName`. */
export function filledIn(tool: ToolInfo): string[] {
  const code = codeTakenBy(tool);
  const fields = [ACCOUNT_FIELDS[tool.name] ?? [], code ? CODE_FIELDS[code] : []].flat();
  return fields.filter((field) => takes(tool, field));
}

export const hasScenario = (subject: Held | undefined): boolean =>
  subject?.code.files?.['scenario.json'] !== undefined;

function codeArguments(tool: ToolInfo, args: Json, subject: Held | undefined): Json {
  if (!subject) return {};
  const { source } = subject.code;
  const code = source && !takes(tool, 'source') ? { files: { 'index.js': source } } : subject.code;

  return 'source' in args || 'files' in args ? {} : code;
}

export function withDefaults(
  tool: ToolInfo,
  given: Json,
  wallet: Wallet | undefined,
  subject: Held | undefined,
): Json {
  const { required = [] } = tool.inputSchema;
  const filled = filledIn(tool);
  const mayBeLeftOut = (field: string): boolean =>
    field === 'networkName' || filled.includes(field) || !required.includes(field);
  // Models often send null or "" for what they mean to leave out.
  const args = Object.fromEntries(
    Object.entries(given).filter(([field, value]) => (value ?? '') !== '' || !mayBeLeftOut(field)),
  );
  const needsNetwork =
    required.includes('networkName') ||
    (tool.name === 'describeContracts' && 'contractAddress' in args);
  const defaults = Object.entries({
    [ACCOUNT_FIELDS[tool.name] ?? '']: wallet?.account,
    networkName: needsNetwork && wallet ? String(wallet.chainId) : undefined,
    ...codeArguments(tool, args, subject),
  }).filter(([field, value]) => takes(tool, field) && value !== undefined);
  return { ...Object.fromEntries(defaults), ...args };
}
