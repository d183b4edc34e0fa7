import path from 'node:path';
import { isToolError, safePath, type Folder, type Workspace } from '../../../core/index.js';
import { openProject, type Finding, type Project } from '../../hotpocket/index.js';
import type { PreflightRequest } from '../tools/check-deployment.js';
import { checkBuildSettings, checkBundle } from './bundle.js';
import { checkIgnored, readInit, uploadLimits } from './init-config.js';
import { checkLaunch } from './launch.js';
import { readOverride } from './override.js';
import { checkPrivacy } from './privacy.js';
import { checkPromises } from './promises.js';
import { readUpload, textOf } from './project.js';
import { findSources, type Sources } from './sources.js';
import { checkSettings } from './settings.js';
import { checkStateSecrets } from './state-secrets.js';
import { checkUploadSize } from './upload-size.js';

export interface FileReport {
  findings: Finding[];
  sources: Sources;
  /** For the summary. */
  note?: string;
  /** The consensus threshold, if the project sets a valid one. */
  threshold?: number;
}

/** What is uploaded can be checked though there is no source. */
async function openIfAny(folder: Folder, entry?: string): Promise<Project | undefined> {
  try {
    return await openProject(folder, entry);
  } catch (error) {
    if (isToolError(error) && error.code === 'NO_SOURCE') return undefined;
    throw error;
  }
}

export async function checkFiles(
  request: PreflightRequest,
  workspace: Workspace,
): Promise<FileReport> {
  const { dir, files, entry, state_dir: stateDir } = request;
  for (const name of Object.keys(files ?? {})) safePath(name);
  const hasPlan = request.plan !== undefined;
  const folder = await workspace.open({ dir, files });
  const project = await openIfAny(folder, entry);
  const upload = readUpload(folder, project?.root ?? '.', stateDir);
  // A link that leads out would otherwise look like a project that is not built.
  if (dir) workspace.admit(path.join(dir, upload.stateDir));
  const { override, findings } = readOverride(upload, hasPlan);
  const launch = checkLaunch(upload, hasPlan, override);
  const { sources, findings: sourceFindings } = await findSources(project, upload, launch, entry);
  const { init, findings: initFindings } = readInit(upload);
  const privacy =
    override && checkPrivacy(override, init, launch.script && textOf(upload, launch.script));
  const threshold =
    override?.contract.consensus?.threshold ?? init.get('contract.consensus.threshold');
  const roundtime =
    override?.contract.consensus?.roundtime ?? init.get('contract.consensus.roundtime');
  const isValid = typeof threshold === 'number' && threshold >= 1 && threshold <= 100;
  return {
    sources,
    note: privacy?.note,
    threshold: isValid ? threshold : undefined,
    findings: [
      ...findings,
      ...initFindings,
      ...(override ? checkIgnored(override, init, hasPlan) : []),
      ...(privacy?.findings ?? []),
      ...launch.findings,
      ...(launch.script === undefined
        ? checkBuildSettings(upload, project?.usesLibrary ?? false)
        : checkBundle(upload, launch.script, project)),
      ...sourceFindings,
      ...checkSettings(upload),
      ...checkPromises(upload, request.plan?.moments, roundtime),
      ...checkStateSecrets(upload, project),
      ...checkUploadSize(upload, request.sizes ?? {}, uploadLimits(init)),
    ],
  };
}
