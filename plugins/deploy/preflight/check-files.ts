import { checkBuildSettings, checkBundle } from './bundle.js';
import type { Finding } from '../../hotpocket/index.js';
import { checkLaunch } from './launch.js';
import { readOverride } from './override.js';
import type { Project } from './project.js';
import { checkStateSecrets } from './state-secrets.js';

export interface FileReport {
  findings: Finding[];
  /** The script that would run. */
  script?: string;
  /** The consensus threshold, if the override sets a valid one. */
  threshold?: number;
}

export function checkFiles(project: Project, hasPlan: boolean): FileReport {
  const { override, findings } = readOverride(project, hasPlan);
  const { script, findings: launchFindings } = checkLaunch(project, hasPlan, override);
  const threshold = override?.contract.consensus?.threshold;
  const isValid = typeof threshold === 'number' && threshold >= 1 && threshold <= 100;
  return {
    script,
    threshold: isValid ? threshold : undefined,
    findings: [
      ...findings,
      ...launchFindings,
      ...(script === undefined ? checkBuildSettings(project) : checkBundle(project, script)),
      ...checkStateSecrets(project),
    ],
  };
}
