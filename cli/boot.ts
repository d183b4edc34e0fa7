import { loadConfig, type ConfigSources } from '../core/config/load-config.js';
import { KernelError } from '../core/errors.js';
import { Kernel, type KernelOptions } from '../core/kernel.js';
import { packagePath } from '../core/package.js';
import { loadPlugin, type LoadedPlugin, type PluginSource } from '../core/plugin/load.js';
import { orderPlugins } from '../core/plugin/order.js';
import { DETECTOR } from '../secrets/index.js';
import { BUILTINS, COMMAND_PLUGINS, DEFAULT_PLUGINS, LIBRARY_PLUGINS } from './builtins.js';

export interface BootOptions extends ConfigSources, Pick<KernelOptions, 'settings' | 'writeLog'> {
  /** Loaded after those that the config names. */
  plugins?: readonly PluginSource[];
  /** False runs heavy tools in this thread, where no deadline can stop a busy loop. */
  useWorkers?: boolean;
  /** A plugin to load even if the config leaves it out. */
  insistOn?: string;
}

/** One by one: jest's loader fails when two imports in flight share a module. */
export async function loadPlugins(sources: readonly PluginSource[]): Promise<LoadedPlugin[]> {
  const loaded: LoadedPlugin[] = [];
  for (const source of sources) loaded.push(await loadPlugin(source, BUILTINS, process.cwd()));
  return loaded;
}

async function choosePlugins(
  chosen: readonly PluginSource[],
  without: readonly string[],
): Promise<LoadedPlugin[]> {
  const isKept = (source: PluginSource): boolean => !without.includes(source as string);
  const loaded = await loadPlugins([...new Set([...DEFAULT_PLUGINS, ...chosen])].filter(isKept));
  const ids = [...new Set([...Object.keys(BUILTINS), ...loaded.map((each) => each.definition.id)])];
  const unknown = without.find((id) => !ids.includes(id) && !chosen.includes(id));
  if (unknown !== undefined) {
    throw new KernelError(
      'PLUGIN_NOT_FOUND',
      `Plugin "${unknown}" is left out, but is not known.`,
      {
        hint: `The ids are: ${ids.join(', ')}.`,
      },
    );
  }
  const kept = loaded.filter(({ definition }) => isKept(definition.id));
  const needed = LIBRARY_PLUGINS.filter((id) =>
    kept.some((each) => each.definition.needs?.includes(id)),
  );
  return orderPlugins([...(await loadPlugins(needed)), ...kept]);
}

/** The plugins whose commands may be named. A built-in one counts though it is left out. */
export async function findCommandPlugins(sources: ConfigSources): Promise<LoadedPlugin[]> {
  const { plugins, without } = loadConfig(sources);
  const isBuiltin = (source: string): boolean => Object.hasOwn(BUILTINS, source);
  const chosen = await loadPlugins(
    plugins.filter((source) => !isBuiltin(source) && !without.includes(source)),
  );
  const kept = chosen.filter(
    ({ definition }, at) =>
      !without.includes(definition.id) &&
      chosen.findIndex((other) => other.definition === definition) === at,
  );
  return [...(await loadPlugins([...DEFAULT_PLUGINS, ...COMMAND_PLUGINS])), ...kept];
}

/** Only a warning, as one config file may serve several choices of plugins. */
function warnOfUnreadSettings({ config, plugins, logger }: Kernel): void {
  const known = [...Object.keys(BUILTINS), ...plugins.map(({ settings }) => settings?.name)];
  const settings = Object.keys(config.settings).filter((name) => !known.includes(name));
  if (settings.length > 0) logger.warn('no loaded plugin reads these settings', { settings });
}

/** The composition root: every command and `createServer` get their kernel here. */
export async function boot(options: BootOptions): Promise<Kernel> {
  const { env, settings, writeLog, plugins = [], useWorkers = true, insistOn } = options;
  const config = loadConfig(options);
  const kernel = new Kernel({
    config,
    plugins: await choosePlugins(
      [...config.plugins, ...plugins, ...(insistOn ? [insistOn] : [])],
      config.without.filter((id) => id !== insistOn),
    ),
    detector: DETECTOR,
    env,
    settings,
    writeLog,
    workerEntry: useWorkers ? packagePath('dist', 'worker.js') : undefined,
  });
  warnOfUnreadSettings(kernel);
  return kernel;
}
