import { z } from '../../core/index.js';
import type { Json, SourceFile, ToolCall, ToolInfo, Wallet } from '../protocol.js';

interface Project {
  files: Record<string, string>;
  entry?: unknown;
  /** The arguments of `simulate_cluster` that its scenario.json gives. */
  scenario?: Json;
}

/** The code that a conversation last wrote or was given, so that "check it" has an "it". */
export interface Workspace {
  solidity?: SourceFile;
  project?: Project;
}

const SOLIDITY = ['source', 'fileName'];
const PROJECT = ['files', 'entry'];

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
  check_determinism: PROJECT,
  check_contract_api: PROJECT,
  simulate_cluster: [...PROJECT, 'rounds'],
};

export function withDefaults(
  tool: ToolInfo,
  given: Json,
  wallet: Wallet | undefined,
  workspace: Workspace,
): Json {
  const { required = [] } = tool.inputSchema;
  const filled = FILLED_IN[tool.name] ?? [];
  const mayBeLeftOut = (field: string): boolean =>
    field === 'networkName' || filled.includes(field) || !required.includes(field);
  // Models often send null or "" for what they mean to leave out.
  const args = Object.fromEntries(
    Object.entries(given).filter(([field, value]) => (value ?? '') !== '' || !mayBeLeftOut(field)),
  );
  const project = 'source' in args || 'files' in args ? undefined : workspace.project;
  const values: Json = {
    address: wallet?.account,
    userAddress: wallet?.account,
    networkName: wallet && String(wallet.chainId),
    ...workspace.solidity,
    ...project,
  };
  const needsNetwork =
    required.includes('networkName') ||
    (tool.name === 'describeContracts' && 'contractAddress' in args);
  const fields = needsNetwork ? [...filled, 'networkName'] : filled;
  const defaults = Object.fromEntries(
    Object.entries(values).filter(
      ([field, value]) => fields.includes(field) && value !== undefined,
    ),
  );
  const scenario = fields.includes('rounds') && !('rounds' in args) ? project?.scenario : undefined;
  return { ...defaults, ...scenario, ...args };
}

const scenarioSchema = z.looseObject({ rounds: z.array(z.unknown()) });
const SCENARIO_LABELS = ['$schema', 'version', 'description'];

function readScenario(text: string | undefined): Json | undefined {
  try {
    const fields = Object.entries(scenarioSchema.parse(JSON.parse(text ?? '')));
    return Object.fromEntries(fields.filter(([name]) => !SCENARIO_LABELS.includes(name)));
  } catch {
    return undefined;
  }
}

export function noteInWorkspace(
  workspace: Workspace,
  { name, args }: ToolCall,
  output: Json,
): void {
  const { source, fileName, files, entry } =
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
    const texts = (files as Project['files'] | undefined) ?? { 'index.js': String(source) };
    workspace.project = { files: texts, entry, scenario: readScenario(texts['scenario.json']) };
  }
}
