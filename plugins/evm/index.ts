import { definePlugin } from '../../core/index.js';
import { EvmError } from './errors.js';
import { deployedContracts } from './registry/resource.js';
import { selfTest } from './self-test.js';
import { SETTINGS } from './settings.js';
import { auditTask, compileTask } from './tasks.js';
import { compileContract } from './tools/compile-contract.js';
import { deploySC } from './tools/deploy-sc.js';
import { describeContracts } from './tools/describe-contracts.js';
import { getBalance } from './tools/get-balance.js';
import { getGasPrice } from './tools/get-gas-price.js';
import { getPrice } from './tools/get-price.js';
import { getTokenBalance } from './tools/get-token-balance.js';
import { getTransactionDetails } from './tools/get-transaction-details.js';
import { getTransactionStatus } from './tools/get-transaction-status.js';
import { getTransactions } from './tools/get-transactions.js';
import { listDeployedContracts } from './tools/list-deployed-contracts.js';
import { listNetworks } from './tools/list-networks.js';
import { ping } from './tools/ping.js';
import { prepareContractInteraction } from './tools/prepare-contract-interaction.js';
import { prepareTokenTransfer } from './tools/prepare-token-transfer.js';
import { prepareTransaction } from './tools/prepare-transaction.js';
import { registerDeployment } from './tools/register-deployment.js';
import { resolveName } from './tools/resolve-name.js';
import { scanVulnerabilitiesApi } from './tools/scan-vulnerabilities-api.js';
import { showAddress } from './tools/show-address.js';
import { writeContract } from './tools/write-contract.js';

export default definePlugin({
  id: 'evm',
  apiVersion: 1,
  errors: EvmError,
  settings: SETTINGS,
  tools: [
    ping,
    showAddress,
    listNetworks,
    resolveName,
    getBalance,
    getTokenBalance,
    getGasPrice,
    getTransactions,
    getTransactionDetails,
    getTransactionStatus,
    getPrice,
    prepareTransaction,
    prepareTokenTransfer,
    compileContract,
    deploySC,
    registerDeployment,
    listDeployedContracts,
    describeContracts,
    prepareContractInteraction,
    writeContract,
    scanVulnerabilitiesApi,
  ],
  tasks: [compileTask, auditTask],
  resources: [deployedContracts],
  selfTest,
});
