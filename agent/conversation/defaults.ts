import type { Json, SourceFile, ToolCall, ToolInfo, Wallet } from '../protocol.js';

/** The code that a conversation last wrote or was given, so that "check it" has an "it". */
export interface Workspace {
  solidity?: SourceFile;
  project?: Record<string, string>;
}

const SOLIDITY = ['source', 'fileName'];

/** The fields that code fills in when an engine leaves them out, beside `networkName`. */
export const FILLED_IN: Readonly<Record<string, readonly string[] | undefined>> = {
  showAddress: ['address'],
  getBalance: ['address'],
  getTokenBalance: ['address'],
  getTransactions: ['address'],
  prepareTransaction: ['address'],
  prepareTokenTransfer: ['address'],
  listDeployedContracts: ['userAddress'],
  describeContracts: ['userAddress'],
  prepareContractInteraction: ['userAddress'],
  deploySC: ['userAddress', ...SOLIDITY],
  compileContract: SOLIDITY,
  scanVulnerabilitiesApi: ['source'],
  check_determinism: ['files'],
  check_contract_api: ['files'],
  simulate_cluster: ['files'],
};

export function withDefaults(
  tool: ToolInfo,
  given: Json,
  wallet: Wallet | undefined,
  workspace: Workspace,
): Json {
  const args = Object.fromEntries(Object.entries(given).filter(([, value]) => value != null));
  const values: Json = {
    address: wallet?.account,
    userAddress: wallet?.account,
    networkName: wallet && String(wallet.chainId),
    ...workspace.solidity,
    files: args.source === undefined ? workspace.project : undefined,
  };
  const needsNetwork =
    tool.inputSchema.required?.includes('networkName') ||
    (tool.name === 'describeContracts' && 'contractAddress' in args);
  const fields = [...(FILLED_IN[tool.name] ?? []), ...(needsNetwork ? ['networkName'] : [])];
  const defaults = fields
    .filter((field) => values[field] !== undefined)
    .map((field) => [field, values[field]]);
  return { ...(Object.fromEntries(defaults) as Json), ...args };
}

export function noteInWorkspace(
  workspace: Workspace,
  { name, args }: ToolCall,
  output: Json,
): void {
  const { source, fileName, files } =
    name === 'writeContract' || name === 'generate_contract' ? output : args;
  if (
    ['writeContract', 'deploySC', 'scanVulnerabilitiesApi'].includes(name) &&
    typeof source === 'string'
  ) {
    const earlierName =
      workspace.solidity?.source === source ? workspace.solidity.fileName : undefined;
    workspace.solidity = { source, fileName: String(fileName ?? earlierName ?? 'Contract.sol') };
  }
  if (name === 'generate_contract' || FILLED_IN[name]?.includes('files')) {
    workspace.project = (files as Workspace['project']) ?? { 'index.js': String(source) };
  }
}
