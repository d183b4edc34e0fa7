import { concatHex, encodeAbiParameters } from 'viem';
import { EvmError } from '../errors.js';
import { coerceArguments, readArguments } from '../abi/arguments.js';
import { describeParameter } from '../abi/decode.js';
import { constructorOf } from '../abi/parse-abi.js';
import { resolveAddress } from '../chain/addresses.js';
import { parseNative } from '../chain/amounts.js';
import { openChain } from '../chain/chain.js';
import { findNetwork } from '../chain/find-network.js';
import { chooseBuild } from '../compiler/choose-build.js';
import { compileFor, compileOrThrow } from '../compiler/compile-for.js';
import type { Context } from '../context.js';
import { prepare } from '../prepare/prepare.js';
import { keepBuild } from '../registry/prepared-builds.js';
import type { CompileInput, CompileOutput } from '../tools/compile-contract.js';
import type { DeployInput, DeployOutput } from '../tools/deploy-sc.js';

export async function listDeployable(
  { source, fileName, networkName }: CompileInput,
  context: Context,
): Promise<CompileOutput> {
  const evmVersion = networkName ? findNetwork(networkName).evmVersion : 'cancun';
  const { builds, compiler, messages } = await compileOrThrow(
    { source, fileName, evmVersion },
    context,
  );
  const contracts = builds.map(({ contractName, abi, runtimeCode }) => {
    const { inputs, isPayable } = constructorOf(abi);
    return {
      contractName,
      constructorInputs: inputs.map(describeParameter),
      payable: isPayable,
      // Not viem's size(): code that awaits a library's address is not yet hexadecimal.
      sizeBytes: (runtimeCode.length - 2) / 2,
    };
  });
  return {
    contracts,
    suggested: builds.length === 1 ? builds[0]?.contractName : undefined,
    compiler,
    messages,
  };
}

export async function prepareDeployment(
  input: DeployInput,
  context: Context,
): Promise<DeployOutput> {
  const chain = openChain(input.networkName, context);
  const value = parseNative(input.valueEth ?? '0', chain.network);
  const given = readArguments(input.constructorArgs, 'constructorArgs');
  const from = input.userAddress ? await resolveAddress(input.userAddress, chain) : undefined;

  const compilation = await compileFor(chain, input);
  const build = chooseBuild(compilation, input.contractName);
  const { contractName, abi, bytecode } = build;
  const { inputs, isPayable } = constructorOf(abi);
  if (value > 0n && !isPayable) {
    throw new EvmError('WOULD_REVERT', `The constructor of ${contractName} is not payable.`, {
      hint: 'Leave valueEth out.',
    });
  }
  const callee = { name: `The constructor of ${contractName}`, inputs };
  const args = await coerceArguments(callee, given, (text) => resolveAddress(text, chain));
  const data = concatHex([bytecode, encodeAbiParameters(inputs, args)]);

  const prepared = await prepare(chain, { from, data, value }, build);
  await keepBuild(context.config, build);
  return {
    ...prepared,
    contractName,
    abi: [...abi],
    bytecode,
    constructorArgs: prepared.call?.args.map((argument) => argument.value) ?? [],
    compiler: compilation.compiler,
    messages: compilation.messages,
  };
}
