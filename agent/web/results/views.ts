import type { FunctionComponent } from 'preact';
import { AuditReport, WrittenContract } from './audit.js';
import { Balance, GasPrice, History, Price, TokenBalance } from './chain-reads.js';
import { CheckReport } from './check.js';
import { ClusterHealth } from './cluster-health.js';
import { CallResult, ContractDescription, ContractListing } from './contract.js';
import { DeployCommands } from './deploy-commands.js';
import { FixReport } from './fix.js';
import { FuzzReport } from './fuzz.js';
import { HostDiagnosis } from './host-diagnosis.js';
import { Hosts } from './hosts.js';
import { LeaseCost } from './lease-cost.js';
import { Leases } from './leases.js';
import { GeneratedProject } from './project.js';
import type { Result } from './result.js';
import { Simulation } from './simulation.js';
import { Templates } from './templates.js';
import { TransactionDetails } from './transaction.js';

interface ToolView {
  title: string;
  view?: FunctionComponent<Result<never>>;
  /** Otherwise the arguments are listed above it. */
  statesItsValues?: boolean;
}

/** The tools whose results have a title or a view of their own. All others get `DataView`. */
export const VIEWS = new Map<string, ToolView>(
  Object.entries({
    getBalance: { title: 'Balance', view: Balance, statesItsValues: true },
    getTokenBalance: { title: 'Token balance', view: TokenBalance, statesItsValues: true },
    getGasPrice: { title: 'Gas price', view: GasPrice, statesItsValues: true },
    getPrice: { title: 'Price', view: Price, statesItsValues: true },
    getTransactions: { title: 'Transactions', view: History, statesItsValues: true },
    getTransactionDetails: {
      title: 'Transaction',
      view: TransactionDetails,
      statesItsValues: true,
    },
    listDeployedContracts: { title: 'Deployed contracts', view: ContractListing },
    describeContracts: { title: 'Contract', view: ContractDescription, statesItsValues: true },
    prepareContractInteraction: { title: 'Contract call', view: CallResult },
    deploySC: { title: 'Deployment' },
    scanVulnerabilitiesApi: { title: 'Audit', view: AuditReport },
    writeContract: { title: 'Written contract', view: WrittenContract },
    list_templates: { title: 'Templates', view: Templates },
    estimate_lease_cost: { title: 'Lease cost', view: LeaseCost, statesItsValues: true },
    generate_contract: {
      title: 'Generated project',
      view: GeneratedProject,
      statesItsValues: true,
    },
    generate_settlement: { title: 'Settlement code', view: GeneratedProject },
    generate_deploy_commands: { title: 'Deploy commands', view: DeployCommands },
    check_determinism: { title: 'Determinism check', view: CheckReport },
    check_contract_api: { title: 'Contract API check', view: CheckReport },
    simulate_cluster: { title: 'Simulation', view: Simulation },
    fuzz_contract: { title: 'Fuzzing', view: FuzzReport },
    fix_contract: { title: 'Fix', view: FixReport },
    host_diagnostics: { title: 'Host', view: HostDiagnosis },
    prepareTransaction: { title: 'Transfer' },
    prepareTokenTransfer: { title: 'Token transfer' },
    recommend_hosts: { title: 'Hosts', view: Hosts },
    list_leases: { title: 'Leases', view: Leases, statesItsValues: true },
    inspect_cluster: { title: 'Cluster health', view: ClusterHealth, statesItsValues: true },
  }),
);
