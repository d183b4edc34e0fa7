import type { Abi, Hex } from 'viem';
import type { z } from '../../../core/index.js';
import type { EvmVersion } from '../chain/networks.js';
import type { compilerInfo, CompilerMessage } from '../schemas/outputs.js';
import { createImportReader } from './imports.js';
import { cleanSource, errorsIn, runSolc, type SolcResult } from './solc.js';

const OPTIMIZER_RUNS = 200;
const OUTPUTS = [
  'abi',
  'evm.bytecode.object',
  'evm.bytecode.linkReferences',
  'evm.deployedBytecode.object',
  'evm.deployedBytecode.immutableReferences',
];

export interface CompileRequest {
  source: string;
  fileName?: string;
  evmVersion: EvmVersion;
}

/** A contract that can be deployed. */
export interface Build {
  contractName: string;
  fileName: string;
  abi: Abi;
  bytecode: Hex;
  runtimeCode: Hex;
  immutables: { start: number; length: number }[];
  /** The libraries whose addresses the bytecode lacks. */
  unlinked: string[];
}

export interface Compilation {
  compiler: z.output<typeof compilerInfo>;
  messages: CompilerMessage[];
  /** In the order of the source. */
  builds: Build[];
  /** The other definitions, with what each is: "an interface", for one. */
  undeployable: { name: string; kind: string }[];
}

/** Only a label: the file is never opened, and its folders would steer relative imports. */
const unitName = (fileName = ''): string =>
  fileName
    .replace(/^.*[\\/]/s, '')
    .replace(/[^\p{L}\p{N}_. -]/gu, '_')
    .replace(/^[_.]+/, '') || 'Contract.sol';

export async function compile(request: CompileRequest): Promise<Compilation> {
  const { evmVersion } = request;
  const fileName = unitName(request.fileName);
  const source = cleanSource(request.source);
  const settings = {
    evmVersion,
    optimizer: { enabled: true, runs: OPTIMIZER_RUNS },
    outputSelection: { [fileName]: { '*': OUTPUTS, '': ['ast'] } },
  };
  const readImport = await createImportReader(source);
  const run = (viaIR: boolean): Promise<SolcResult> =>
    runSolc({ [fileName]: source }, { ...settings, viaIR }, readImport);
  const direct = await run(false);
  // The IR pipeline is slower, but can move variables off the stack.
  const viaIR = errorsIn(direct.messages).some(({ message }) =>
    /stack too deep|via.ir/i.test(message),
  );
  const result = viaIR ? await run(true) : direct;

  const builds: Build[] = [];
  const undeployable: Compilation['undeployable'] = [];
  for (const node of result.sources?.[fileName]?.ast?.nodes ?? []) {
    if (node.nodeType !== 'ContractDefinition') continue;
    const { name, contractKind } = node;
    const contract = result.contracts?.[fileName]?.[name];
    if (contractKind !== 'contract' || node.abstract) {
      const kinds = { contract: 'abstract', interface: 'an interface', library: 'a library' };
      undeployable.push({ name, kind: kinds[contractKind] });
    } else if (contract?.evm) {
      const { bytecode, deployedBytecode } = contract.evm;
      builds.push({
        contractName: name,
        fileName,
        abi: contract.abi,
        bytecode: `0x${bytecode.object}`,
        runtimeCode: `0x${deployedBytecode.object}`,
        immutables: Object.values(deployedBytecode.immutableReferences ?? {}).flat(),
        unlinked: Object.values(bytecode.linkReferences).flatMap((libraries) =>
          Object.keys(libraries),
        ),
      });
    }
  }
  const compiler = { version: result.version, evmVersion, optimizerRuns: OPTIMIZER_RUNS, viaIR };
  return { compiler, messages: result.messages, builds, undeployable };
}
