import { describeParameter, signatureOf } from '../abi/decode.js';
import { functionsOf } from '../abi/parse-abi.js';
import { looksLikeEnsName } from '../chain/addresses.js';
import { openChain } from '../chain/chain.js';
import type { Context } from '../context.js';
import { toListed } from '../registry/record.js';
import { readRegistry } from '../registry/registry.js';
import { searchRecords } from '../registry/search.js';
import type { DescribeInput, DescribeOutput } from '../tools/describe-contracts.js';
import { findContract, fromRecord, notRegistered, type Contract } from './find-contract.js';

function toDescription(
  { name, address, abi, abiSource }: Contract,
  networkName: string,
): DescribeOutput {
  const functions = functionsOf(abi).map((item) => ({
    name: item.name,
    signature: signatureOf(item),
    stateMutability: item.stateMutability,
    inputs: item.inputs.map(describeParameter),
    outputs: item.outputs.map(describeParameter),
  }));
  const events = abi.filter((item) => item.type === 'event').map(signatureOf);
  return {
    contract: {
      contractName: name,
      contractAddress: address,
      networkName,
      abiSource,
      functions,
      events,
    },
  };
}

export async function describeContract(
  input: DescribeInput,
  context: Context,
): Promise<DescribeOutput> {
  const { contractAddress, contractName, networkName, userAddress, abi } = input;
  const chain = networkName ? openChain(networkName, context) : undefined;
  const fromChain = async (known: NonNullable<typeof chain>): Promise<DescribeOutput> =>
    toDescription(await findContract(known, input), known.network.name);
  if (chain && contractAddress && (abi || looksLikeEnsName(contractAddress)))
    return fromChain(chain);

  const { records } = readRegistry(context);
  const filter = contractAddress ? { contractAddress, networkName } : { contractName, networkName };
  const own = searchRecords(records, { ...filter, userAddress });
  const matches =
    own.length > 0 || !(contractAddress || contractName) ? own : searchRecords(records, filter);
  if (matches.length > 1) {
    const question =
      'Several contracts match. Which one do you mean (contractAddress and networkName)?';
    return { candidates: matches.map(toListed), question };
  }

  const [record] = matches;
  // An imported record is described without its chain, which may be long gone.
  if (chain && contractAddress && (!record || record.codeHash)) return fromChain(chain);
  if (record) return toDescription(fromRecord(record), record.networkName);
  throw notRegistered(JSON.stringify({ ...filter, userAddress }));
}
