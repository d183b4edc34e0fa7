import { defineTool, z } from '../../../core/index.js';
import { describeNetwork } from '../chain/describe-network.js';
import { findNetwork } from '../chain/find-network.js';
import { NETWORKS } from '../chain/networks.js';
import { SERVICES } from '../context.js';
import * as field from '../schemas/inputs.js';
import { networkInfo } from '../schemas/outputs.js';

export const listNetworks = defineTool({
  name: 'listNetworks',
  description: 'List the EVM networks, with what a wallet needs to add each.',
  input: z.object({
    networkName: field.optional(
      field.networkName,
      'Only the network that this name or chain id means',
    ),
  }),
  output: z.object({ networks: z.array(networkInfo) }),
  annotations: { readOnlyHint: true, openWorldHint: false },
  inject: SERVICES,
  handler({ networkName }, { settings }) {
    const networks = networkName ? [findNetwork(networkName)] : NETWORKS;
    return { networks: networks.map((network) => describeNetwork(network, settings)) };
  },
});
