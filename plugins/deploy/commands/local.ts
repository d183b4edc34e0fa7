import type { DeployRequest } from '../tools/generate-deploy-commands.js';
import { toleranceNote } from './cluster.js';
import type { Sequence } from './evdevkit.js';
import { asPath, sh } from './shell.js';

const PROJECT_NAME = /^[a-z][a-z0-9_]*$/;
const STAND_IN_NAME = 'hpdevkit_starter';

function generateProject(name: string): string {
  const generate = 'hpdevkit gen nodejs starter-contract';
  if (PROJECT_NAME.test(name)) return `${generate} ${name}`;
  // hpdevkit refuses any other name, and only after it has put it in a shell command unquoted.
  const folder = asPath(name);
  return sh`test -e ${folder} || { ${{ raw: generate }} ${STAND_IN_NAME} && mv ${STAND_IN_NAME} ${folder}; }`;
}

export function local(request: DeployRequest): Sequence {
  const { network, nodes = 3, instance_name: name = 'mycontract' } = request;
  return {
    steps: [
      '# Docker must be running.',
      'npm install -g hpdevkit',
      sh`export HP_EV_NETWORK=${network}`,
      sh`export HP_CLUSTER_SIZE=${nodes}`,
      '# With 0, deploy returns instead of following the log of node 1.',
      'export HP_DEFAULT_NODE=0',
      '# This leaves an existing project, such as one from generate_contract, as it is.',
      generateProject(name),
      sh`cd ${asPath(name)}`,
      'npm install',
      'npm run build',
      'hpdevkit deploy dist',
      'hpdevkit status',
      '# Connect a client to wss://localhost:8081. Ctrl+C ends the log, not the cluster.',
      'hpdevkit logs 1',
      '# When you have finished: stop the nodes, then remove them and their state.',
      'hpdevkit stop',
      'hpdevkit clean',
    ],
    notes: [
      'A local cluster costs nothing. Run the steps in a terminal: hpdevkit needs a TTY, and exits 0 even when it fails, so look for "Ledger created" in the log.',
      'Each deploy resets the state. HP_CLUSTER_SIZE takes effect only after hpdevkit clean.',
      toleranceNote(nodes),
    ],
  };
}
