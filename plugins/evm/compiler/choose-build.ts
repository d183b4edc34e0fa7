import { clip, KernelError, type ToolError } from '../../../core/index.js';
import { ambiguous } from '../errors.js';
import type { Build, Compilation } from './compile.js';

function named(builds: readonly Build[], name: string): Build[] {
  const exact = builds.filter(({ contractName }) => contractName === name);
  return exact.length > 0
    ? exact
    : builds.filter(({ contractName }) => contractName.toLowerCase() === name.toLowerCase());
}

function nothingToDeploy({ builds, undeployable }: Compilation, name?: string): ToolError {
  const reasons = undeployable
    .filter((entry) => !name || entry.name.toLowerCase() === name.toLowerCase())
    .map((entry) => ` ${entry.name} is ${entry.kind}.`);
  const message = `The source has no deployable contract${name ? ` named "${clip(name)}"` : ''}.${reasons.join('')}`;
  const names = builds.map(({ contractName }) => contractName);
  return new KernelError('INVALID_ARGUMENTS', message, {
    hint:
      names.length > 0
        ? `Choose one of: ${names.join(', ')}.`
        : 'Add a contract that implements every function.',
  });
}

/** The named contract, or the only one that can be deployed. */
export function chooseBuild(compilation: Compilation, name?: string): Build {
  const candidates = name ? named(compilation.builds, name) : compilation.builds;
  const [build] = candidates;
  if (!build) throw nothingToDeploy(compilation, name);
  if (candidates.length > 1) {
    const question =
      'The source has several contracts. Which one should be deployed (contractName)?';
    throw ambiguous(
      'AMBIGUOUS_CONTRACT',
      question,
      candidates.map(({ contractName }) => contractName),
    );
  }
  if (build.unlinked.length > 0) {
    const message = `${build.contractName} calls public functions of the library ${build.unlinked.join(', ')}, which would have to be deployed and linked first.`;
    throw new KernelError('INVALID_ARGUMENTS', message, {
      hint: "Make the library's functions internal.",
    });
  }
  return build;
}
