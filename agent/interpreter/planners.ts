import { call, type Planner } from './plan.js';
import { planContractCall } from './requests/contract-call.js';
import * as evernode from './requests/evernode.js';
import { planHelp, planPing, planWhereAmI } from './requests/help.js';
import * as reads from './requests/reads.js';
import { planAudit, planDeploy, planWrite } from './requests/solidity.js';
import { planTransfer } from './requests/transfer.js';
import type { Topic } from './topics.js';

export const PLANNERS: Record<Topic, Planner> = {
  address: reads.planAddress,
  balance: reads.planBalance,
  gas: reads.planGas,
  price: reads.planPrice,
  history: reads.planHistory,
  details: reads.planDetails,
  pastFee: reads.planDetails,
  someTransaction: reads.planDetails,
  contracts: reads.planContracts,
  describe: reads.planDescribe,
  switch: reads.planSwitch,
  send: planTransfer,
  call: planContractCall,
  write: planWrite,
  deploy: planDeploy,
  audit: planAudit,
  help: planHelp,
  whereAmI: planWhereAmI,
  ping: planPing,
  generate: evernode.planGenerate,
  check: evernode.planCheck,
  simulate: evernode.planSimulation,
  settlement: evernode.planSettlement,
  hook: () => ({ steps: [call('check_hook_compat', { involves_hook: true })] }),
  hosts: evernode.planHosts,
  leaseCost: evernode.planLeaseCost,
  deployCommands: evernode.planDeployCommands,
  templates: () => ({ steps: [call('list_templates')], awaiting: 'template' }),
  pattern: ({ text }) => ({ steps: [call('recommend_pattern', { use_case: text })] }),
  explainError: ({ message }) => ({ steps: [call('explain_error', { error_text: message })] }),
};
