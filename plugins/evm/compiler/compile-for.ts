import { EvmError } from '../errors.js';
import type { Chain } from '../chain/chain.js';
import type { EvmVersion } from '../chain/networks.js';
import { NodeError } from '../chain/rpc.js';
import type { Context } from '../context.js';
import { compileTask } from '../tasks.js';
import type { Compilation, CompileRequest } from './compile.js';
import { errorsIn, listErrors } from './solc.js';

// Creation code that uses the opcode which each version brought: MCOPY, and PUSH0.
const PROBES = [
  ['cancun', '0x6000600060005e'],
  ['shanghai', '0x5f'],
] as const;

// Returns one zero byte, since some nodes answer a call that failed with no bytes and no error.
const RETURN_A_BYTE = '60016000f3';

/** A local node can be started on any hard fork, so it is asked. */
async function evmVersionOf(chain: Chain): Promise<EvmVersion> {
  const { kind, evmVersion } = chain.network;
  if (kind !== 'local') return evmVersion;
  for (const [version, code] of PROBES) {
    try {
      const data = `${code}${RETURN_A_BYTE}` as const;
      const returned = await chain.request({ method: 'eth_call', params: [{ data }, 'latest'] });
      if (returned === '0x00') return version;
    } catch (error) {
      if (!(error instanceof NodeError)) throw error;
    }
  }
  return 'paris';
}

function hintFor(errors: string, { version, evmVersion }: Compilation['compiler']): string {
  if (errors.includes('requires different compiler version')) {
    return `The compiler here is ${version}. If the code suits it, change the pragma to "pragma solidity ^0.8.0;".`;
  }
  return /mcopy|tstore|tload|cancun/i.test(errors) && evmVersion !== 'cancun'
    ? `The code needs Cancun, and this chain runs ${evmVersion}. Use a newer chain, such as anvil.`
    : 'Mend the source and try again.';
}

/** Compiles in a worker. Throws the compiler's errors, with their positions. */
export async function compileOrThrow(
  request: CompileRequest,
  context: Context,
): Promise<Compilation> {
  const compilation = await context.workers.run(compileTask, request, context);
  const count = errorsIn(compilation.messages).length;
  if (count === 0) return compilation;
  const errors = listErrors(compilation.messages);
  throw new EvmError('COMPILE_FAILED', `The source does not compile.\n${errors}`, {
    hint: hintFor(errors, compilation.compiler),
  });
}

export async function compileFor(
  chain: Chain,
  { source, fileName }: Omit<CompileRequest, 'evmVersion'>,
): Promise<Compilation> {
  return compileOrThrow({ source, fileName, evmVersion: await evmVersionOf(chain) }, chain.context);
}
