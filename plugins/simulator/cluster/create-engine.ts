import { instrument } from '../coverage/instrument.js';
import { Locator } from '../diagnosis/locator.js';
import { z } from '../../../core/index.js';
import { DEFAULT_MEMORY_MB, DEFAULT_TIMEOUT_MS } from '../limits.js';
import { openWorld } from '../outside/open.js';
import { compile } from '../project/compile.js';
import { lentPackages } from '../project/lent-packages.js';
import { findModuleFolders } from '../project/module-folders.js';
import { safePath } from '../../../core/index.js';
import { loadProject, type Files, type Project } from '../project/project.js';
import { parseAllowedHost } from '../runtime/allowed-hosts.js';
import { readConfig, writeConfig } from '../../hotpocket/index.js';
import { createHosts, type Host } from '../runtime/hosts.js';
import { ProcessExecutor } from '../runtime/process-executor.js';
import { fileEntry, PATCH_CONFIG, STATE, withFiles, type Tree } from '../runtime/tree.js';
import { WarmExecutor } from '../runtime/warm/warm-executor.js';
import { Workspace } from '../runtime/workspace.js';
import { userKey } from '../scenario/keys.js';
import { invalidScenario, parse } from '../scenario/parse.js';
import { clusterSchema, type ClusterSetup } from '../scenario/schema.js';
import { createCodec, fillKeys, toBytes } from '../scenario/values.js';
import { startChain } from './chain.js';
import { assembleEngine, type Engine } from './engine.js';
import { withPrivateFiles } from './nodes.js';
import type { ClusterOptions } from './types.js';
import { Users } from './users.js';

/** Two seconds before a new year, so that the nodes' clocks differ in every unit at once. */
const DEFAULT_START_TIME = Date.UTC(2025, 11, 31, 23, 59, 58);

const optionsSchema = clusterSchema.extend({
  allowHosts: z.array(z.string()).default([]),
  moduleFolders: z.array(z.string()).default([]),
  timeoutMs: z.int().min(1).default(DEFAULT_TIMEOUT_MS),
  memoryMb: z.int().min(1).default(DEFAULT_MEMORY_MB),
});

function firstConfig(project: Project, setup: ClusterSetup, hosts: Host[]): Buffer {
  return writeConfig(
    project.config,
    { unl: hosts.map(({ publicKey }) => publicKey) },
    {
      bin_args: [
        project.entry,
        ...String(project.config.bin_args ?? '')
          .split(' ')
          .slice(1),
      ].join(' '),
    },
    fillKeys(setup.config ?? {}),
    { consensus: { threshold: setup.threshold } },
  );
}

function firstTree(files: Files, { stateFiles = {} }: ClusterSetup, config: Buffer): Tree {
  return withFiles(new Map(), [
    [PATCH_CONFIG, fileEntry(config)],
    ...[...files].map(
      ([name, { content, isExecutable }]) =>
        [`${STATE}/${name}`, fileEntry(content, isExecutable ? 0o755 : 0o644)] as const,
    ),
    ...Object.entries(fillKeys(stateFiles)).map(
      ([name, content]) => [`${STATE}/${safePath(name)}`, fileEntry(toBytes(content))] as const,
    ),
  ]);
}

export interface EngineOptions extends ClusterOptions {
  /** How many children the warm executor may start. Default 1. */
  workers?: number;
  /** Whether the code also reports what it compares and looks up, as a search needs. */
  isWatched?: boolean;
}

export async function createEngine(given: EngineOptions): Promise<Engine> {
  const {
    dir,
    files,
    folder,
    signal,
    outside = [],
    workers = 1,
    isWatched = false,
    ...rest
  } = given;
  const options = parse(optionsSchema, rest, 'The cluster');
  const { nodes: nodeCount = 3, seed = 1, timeoutMs, memoryMb } = options;
  const project = await loadProject({ dir, files, folder }, options.entry);
  const allowedHosts = options.allowHosts.map(parseAllowedHost);
  const moduleFolders = findModuleFolders(project.model, options.moduleFolders);
  const { files: runnable, ...format } = await compile(
    project.files,
    project.entry,
    project.isModulePackage,
  );
  const users = new Users(options.users ?? [], await createCodec(options.protocol ?? 'json'));

  const hosts = createHosts(nodeCount, seed);
  const configText = firstConfig(project, options, hosts);
  const config = readConfig(configText);
  if (typeof config === 'string')
    throw invalidScenario(
      `The contract config is not valid: ${config}`,
      'Check `config` and hp.cfg.override.',
    );
  const code = instrument(project, runnable, isWatched);
  const tree = firstTree(code.files, options, configText);
  const site = { nodes: hosts, read: project.read, keyOf: userKey };
  const genesis = {
    world: await openWorld(outside, site, options),
    backup: { seqNo: 0, tree },
    chain: startChain(seed, options.startTime ?? DEFAULT_START_TIME, config),
    trees: withPrivateFiles(
      hosts.map(() => tree),
      options.privateFiles ?? [],
    ),
  };

  signal?.throwIfAborted();
  const workspace = new Workspace(moduleFolders, [
    ...genesis.world.packages,
    ...lentPackages(project.model),
  ]);
  try {
    const closer = new AbortController();
    const nodes = hosts.map((host, index) => ({
      node: index + 1,
      host,
      folder: workspace.addNode(host.installPath),
    }));
    const entry = { file: project.entry, ...format };
    const settings = {
      workspace,
      entry,
      seed,
      nodeCount,
      allowedHosts,
      timeoutMs,
      memoryMb,
      signal: closer.signal,
    };
    const processes = new ProcessExecutor(settings);
    // Node's own code reads the contract's from the disk, as `assert` does for its message.
    for (const { folder } of nodes) folder.restore(tree);
    const executor =
      options.executor === 'warm' ? new WarmExecutor(settings, processes, workers) : processes;
    const close = (reason?: unknown): Promise<void> => {
      signal?.removeEventListener('abort', cancel);
      closer.abort(reason);
      return workspace.close();
    };
    const cancel = (): void => void close(signal?.reason).catch(() => undefined);
    signal?.addEventListener('abort', cancel);
    const locator = new Locator(project, code.restore);
    return assembleEngine({
      project,
      code,
      nodes,
      users,
      locator,
      executor,
      workspace,
      seed,
      genesis,
      close,
    });
  } catch (error) {
    await workspace.close();
    throw error;
  }
}
