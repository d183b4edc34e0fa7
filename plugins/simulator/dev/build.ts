// One reading of the project, ready to run.
import { transform, type TransformFailure } from 'esbuild';
import type { Folder, Redactor } from '../../../core/index.js';
import { createRedactor } from '../../../secrets/index.js';
import { isCode, isDependency } from '../../hotpocket/index.js';
import { createEngine } from '../cluster/create-engine.js';
import type { Engine, Snapshot } from '../cluster/engine.js';
import { SimulatorError } from '../errors.js';
import { Invariants } from '../invariants/invariants.js';
import type { Project } from '../project/project.js';
import { definedIn, setupOf } from '../run-scenario.js';
import { loadScenario } from '../scenario/load.js';
import type { ClusterSetup } from '../scenario/schema.js';
import type { DevOptions } from './types.js';

export interface Build {
  engine: Engine;
  invariants?: Invariants;
  /** As a scenario would hold it. */
  setup: ClusterSetup;
  /** Knows the secrets in the project's source. */
  redactor: Redactor;
}

const cannotStart = (why: string): Error => new SimulatorError('CONTRACT_NOT_LOADED', why);

/** The project's scenario.json may name a test admin, so only what describes the outside is taken. */
async function setupFor(folder: Folder, options: DevOptions): Promise<ClusterSetup> {
  const { scenarioFile, roundtime, entry } = options;
  const { scenario } = await loadScenario({ folder, entry, scenarioFile });
  const { entry: named, protocol, services, userPorts } = scenario ?? {};
  const taken = scenarioFile
    ? setupOf(scenario ?? {})
    : { entry: named, protocol, services, userPorts };
  const setup = definedIn({ ...taken, ...setupOf(options) });
  if (roundtime === undefined) return setup;
  const consensus = { ...(setup.config?.consensus as object | undefined), roundtime };
  return { ...setup, config: { ...setup.config, consensus } };
}

const sourcesOf = ({ model }: Project): [file: string, text: string][] =>
  [...model.modules.keys()]
    .filter((file) => !isDependency(file))
    .map((file) => [file, model.text(file)]);

/** A file that is required only now and then would not fail until that command came. */
async function checkSyntax([file, text]: [string, string]): Promise<void> {
  if (!isCode(file)) return;
  try {
    await transform(text, { loader: /\.[cm]?ts$/.test(file) ? 'ts' : 'js', logLevel: 'silent' });
  } catch (error) {
    const [first] = (error as Partial<TransformFailure>).errors ?? [];
    if (!first) throw error;
    throw cannotStart(`${file}:${first.location?.line ?? 1}: SyntaxError: ${first.text}`);
  }
}

export async function createBuild(folder: Folder, options: DevOptions): Promise<Build> {
  const setup = await setupFor(folder, options);
  const { allowHosts, moduleFolders, timeoutMs, memoryMb, outside } = options;
  const sandbox = { allowHosts, moduleFolders, timeoutMs, memoryMb, outside };
  const engine = await createEngine({ executor: 'warm', ...setup, ...sandbox, folder });
  try {
    const sources = sourcesOf(engine.project);
    await Promise.all(sources.map(checkSyntax));
    const [unread] = engine.project.unread;
    if (unread) throw cannotStart(unread);
    const redactor = createRedactor().knowing(Object.fromEntries(sources));
    return { engine, invariants: await Invariants.open(engine), setup, redactor };
  } catch (error) {
    await engine.close();
    throw error;
  }
}

/** Starts the contract for a read request, which can change nothing. Throws if it does not start. */
export async function checkItStarts({ engine }: Build, snapshot: Snapshot): Promise<void> {
  const { faults } = await engine.read(snapshot, { user: 'dev', data: {} });
  // A write as it loads fails here, and will not in a ledger.
  const fault = faults.find(
    ({ kind, message }) =>
      kind === 'missing-package' || (kind === 'cannot-start' && !message.includes('EACCES')),
  );
  if (!fault) return;
  const place = engine.locator.locate(fault.frames ?? []);
  throw cannotStart(`${place ? `${place.file}:${place.line}: ` : ''}${fault.message}`);
}
