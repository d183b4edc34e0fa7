import path from 'node:path';
import { describeIssues } from '../describe-issues.js';
import { KernelError } from '../errors.js';
import { parseForgiving } from '../parse-forgiving.js';
import { isPathLike } from '../plugin/load.js';
import type { Environment } from '../plugin/settings.js';
import { ANY_FOLDER } from '../workspace/workspace.js';
import { configFromEnvironment, variableFor } from './environment.js';
import { readJsonFile } from './json-file.js';
import { mergeLayers } from './merge.js';
import { configSchema, type Config, type ConfigInput } from './schema.js';

export interface ConfigSources {
  /** Beaten by everything else. */
  defaults?: ConfigInput;
  files?: readonly string[];
  env?: Environment;
  /** Flags, or the options of `createServer`. */
  overrides?: ConfigInput;
}

function parse(layer: unknown, origin: (field: string) => string): Config {
  const { data, error } = parseForgiving(configSchema, layer, { isOneOff: true });
  if (data) return data;
  const field = String(error.issues[0]?.path.findLast((key) => typeof key === 'string') ?? '');
  throw new KernelError('INVALID_CONFIG', `${origin(field)}: ${describeIssues(error, layer)}`, {
    hint: 'docs/configuration.md lists every setting.',
  });
}

function readConfigFile(file: string): ConfigInput {
  const layer = readJsonFile(file, 'config file') as ConfigInput;
  const { plugins, without, dataDir, allowedDirs } = parse(
    layer,
    () => `In the config file ${file}`,
  );
  const besideFile = (target: string): string => path.resolve(path.dirname(file), target);
  return {
    ...layer,
    plugins: plugins.map((source) => (isPathLike(source) ? besideFile(source) : source)),
    without,
    allowedDirs: allowedDirs.map((dir) => (dir === ANY_FOLDER ? dir : besideFile(dir))),
    dataDir: layer.dataDir ? besideFile(dataDir) : undefined,
  };
}

/** Flags beat the environment, which beats the files. Plugins and folders add up instead. */
export function loadConfig(sources: ConfigSources): Config {
  const { defaults = {}, files = [], env = {}, overrides = {} } = sources;
  const fromFiles = files.map(readConfigFile);
  const fromEnv = configFromEnvironment(env);
  parse(fromEnv, (field) => `In ${variableFor(field)}`);

  const choices = [defaults, ...fromFiles, overrides];
  const merged = mergeLayers(defaults, ...fromFiles, fromEnv, overrides, {
    plugins: choices.flatMap((layer) => layer.plugins ?? []),
    without: choices.flatMap((layer) => layer.without ?? []),
    allowedDirs: choices.flatMap((layer) => layer.allowedDirs ?? []),
  });
  const config = parse(merged, () => 'In the options');
  return { ...config, dataDir: path.resolve(config.dataDir) };
}
