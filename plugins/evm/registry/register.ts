import { getAddress, keccak256, size, type Hex } from 'viem';
import { EvmError } from '../errors.js';
import { decodeValues } from '../abi/decode.js';
import { constructorOf } from '../abi/parse-abi.js';
import { parseHash } from '../chain/addresses.js';
import { codeAt, openChain, type Chain } from '../chain/chain.js';
import { compileFor } from '../compiler/compile-for.js';
import type { Build } from '../compiler/compile.js';
import type { Context } from '../context.js';
import { fetchTransaction } from '../reads/transaction-status.js';
import type { ListedContract } from '../schemas/outputs.js';
import { findBuild, isCodeOf } from './prepared-builds.js';
import { toListed, type ContractRecord } from './record.js';
import { readRegistry, saveRecord } from './registry.js';

interface Request {
  hash: string;
  networkName: string;
  source?: string;
  fileName?: string;
}

async function candidateBuilds(
  { source, fileName }: Request,
  chain: Chain,
  code: Hex,
): Promise<Build[]> {
  if (source) return (await compileFor(chain, { source, fileName })).builds;
  const build = await findBuild(chain.context.config, code);
  return build ? [build] : [];
}

/** Records a deployment, once the chain shows that it succeeded and made the code that we compiled. */
export async function verifyAndRecord(request: Request, context: Context): Promise<ListedContract> {
  const chain = openChain(request.networkName, context);
  const { name: networkName, chainId } = chain.network;
  const hash = parseHash(request.hash);
  const { transaction, receipt } = await fetchTransaction(chain, hash);
  if (!receipt) {
    throw new EvmError('NOT_MINED', `${hash} is still pending.`, {
      hint: 'Try again once it is mined.',
    });
  }
  if (receipt.status !== '0x1' || !receipt.contractAddress) {
    const outcome = receipt.status === '0x1' ? 'is not a deployment' : 'failed';
    throw new EvmError('NOT_DEPLOYED', `${hash} ${outcome}, so there is no contract to register.`);
  }

  const contractAddress = getAddress(receipt.contractAddress);
  const code = await codeAt(chain, contractAddress);
  const id = `${chainId}:${contractAddress}`;
  const codeHash = keccak256(code);
  const known = readRegistry(context).records.find(
    (record) => record.id === id && record.deployTxHash === hash && record.codeHash === codeHash,
  );
  if (known) return toListed(known);

  const build = (await candidateBuilds(request, chain, code)).find(
    (candidate) => transaction.input.startsWith(candidate.bytecode) && isCodeOf(candidate, code),
  );
  if (!build) {
    const origin = request.source ? 'this source compiles to' : 'deploySC has prepared here';
    throw new EvmError('NOT_DEPLOYED', `The code at ${contractAddress} is not what ${origin}.`, {
      hint: 'Give the source and fileName exactly as deploySC got them. To call any other contract, pass its abi.',
    });
  }

  const encodedArgs: Hex = `0x${transaction.input.slice(build.bytecode.length)}`;
  const record: ContractRecord = {
    id,
    savedAt: new Date().toISOString(),
    userAddress: getAddress(transaction.from),
    networkName,
    chainId,
    fileName: build.fileName,
    contractName: build.contractName,
    contractAddress,
    deployTxHash: hash,
    abi: [...build.abi],
    constructorArgs: decodeValues(constructorOf(build.abi).inputs, encodedArgs)?.map(
      ({ value }) => value,
    ),
    bytecodeHash: keccak256(build.bytecode),
    bytecodeLength: size(build.bytecode),
    codeHash,
  };
  await saveRecord(context, record);
  return toListed(record);
}
