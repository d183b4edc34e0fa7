// HotPocket runs bin_path with bin_args split on spaces, in the state folder, with no shell or PATH.
import path from 'node:path';
import { clip, plainPath } from '../../../core/index.js';
import {
  isDependency,
  scriptOf,
  wholeFile,
  type Finding,
  type Severity,
} from '../../hotpocket/index.js';
import type { Override } from './override.js';
import { inState, isScript, resolveScript, stateFiles, textOf, type Upload } from './project.js';

const NODE = '/usr/bin/node';

export interface Launch {
  /** The script that Node will run, if it exists. */
  script?: string;
  findings: Finding[];
}

const show = (value: unknown): string => clip(JSON.stringify(value));

/** True if bin_path is a program that is uploaded with the contract. */
function isOwnProgram(project: Upload, binPath: unknown): boolean {
  if (typeof binPath !== 'string' || binPath.startsWith('/')) return false;
  const text = textOf(project, inState(project, binPath));
  return text !== undefined && !isScript(binPath);
}

function binPathProblem({ contract }: Override): [Severity, string] | undefined {
  const { bin_path: binPath, bin_args: binArgs } = contract;
  // /bin is a link to /usr/bin in the instance image.
  if (binPath === NODE || binPath === '/bin/node') return undefined;
  if (typeof binPath !== 'string' || binPath === '') {
    return ['high', 'contract.bin_path is missing or is not text, so there is nothing to run.'];
  }
  if (!binPath.startsWith('/')) {
    return ['high', `${show(binPath)} is no program in the state folder, and no PATH is searched.`];
  }
  const isForNode = /node|\.[cm]?js\b/i.test(`${binPath} ${JSON.stringify(binArgs)}`);
  return isForNode
    ? ['high', `${show(binPath)} is not where the instance image keeps Node.`]
    : ['medium', `${show(binPath)} must exist in the instance image, which this cannot check.`];
}

function scriptProblem(project: Upload, script: string): string | undefined {
  const { stateDir } = project;
  if (/^(\/|\.\.|~)|[\\"'$]/.test(script)) {
    return `${show(script)} is not a plain path inside the state folder; no shell expands it.`;
  }
  if (/\.[cm]?tsx?$/.test(script)) return `Node 20 cannot run the TypeScript file ${show(script)}.`;
  if (resolveScript(project, inState(project, script))) return undefined;
  if (plainPath(script).startsWith(`${stateDir}/`)) {
    return `The contents of ${stateDir} become the working folder, so ${show(script)} is not there.`;
  }
  const isSource =
    script.includes('/') && project.folder.stat(path.posix.join(project.root, script));
  const isBuilt = stateFiles(project).some((file) => isScript(file) && !isDependency(file));
  return isSource || isBuilt ? `${show(script)} is not in ${stateDir}.` : undefined;
}

const notBuilt = (file: string, hasPlan: boolean): Finding => ({
  ...wholeFile(file),
  rule: 'not-built',
  severity: hasPlan ? 'high' : 'low',
  why: `${clip(file)} does not exist yet, so there is nothing to deploy and no bundle to check.`,
  fix: 'Run npm install and npm run build, then check again with the built files.',
});

function findScript(project: Upload, script: string, hasPlan: boolean): Launch {
  const file = inState(project, script);
  const found = resolveScript(project, file);
  return found ? { script: found, findings: [] } : { findings: [notBuilt(file, hasPlan)] };
}

function checkBinArgs(project: Upload, override: Override, hasPlan: boolean): Launch {
  const { bin_args: binArgs } = override.contract;
  const script = scriptOf(binArgs);
  const why =
    script === undefined
      ? 'contract.bin_args is missing, is not one string, or names no script for Node to run.'
      : scriptProblem(project, script);
  if (why === undefined) return findScript(project, script ?? '', hasPlan);

  const { script: built } = findScript(project, 'index.js', hasPlan);
  const likely = built ?? stateFiles(project).find(isScript) ?? inState(project, 'index.js');
  const name = path.posix.relative(project.stateDir, likely);
  const fix = `Set contract.bin_args to the bundle's name in ${project.stateDir}: ${show(name)}.`;
  const place = override.placeOf(['contract', 'bin_args']);
  return { script: built, findings: [{ ...place, rule: 'bin-args', severity: 'high', why, fix }] };
}

export function checkLaunch(project: Upload, hasPlan: boolean, override?: Override): Launch {
  if (!override) return findScript(project, 'index.js', hasPlan);
  if (isOwnProgram(project, override.contract.bin_path)) return { findings: [] };
  const problem = binPathProblem(override);
  if (!problem) return checkBinArgs(project, override, hasPlan);

  const [severity, why] = problem;
  const fix = `For a Node contract, set contract.bin_path to "${NODE}".`;
  const place = override.placeOf(['contract', 'bin_path']);
  const launch = severity === 'high' ? checkBinArgs(project, override, hasPlan) : { findings: [] };
  const finding = { ...place, rule: 'bin-path', severity, why, fix };
  return { ...launch, findings: [finding, ...launch.findings] };
}
