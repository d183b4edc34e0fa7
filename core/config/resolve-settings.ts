import { describeIssues } from '../describe-issues.js';
import { parseForgiving } from '../parse-forgiving.js';
import { pluginError } from '../plugin/plugin-error.js';
import type { Environment, SettingsDefinition } from '../plugin/settings.js';
import { readVariable } from './environment.js';
import { mergeLayers } from './merge.js';

export interface SettingsSources {
  fromFile?: object;
  env: Environment;
  overrides?: object;
}

const variablesOf = (settings: SettingsDefinition, field: string): readonly string[] =>
  [settings.env?.[field] ?? []].flat();

/** A plugin's settings, from the same three layers as the kernel's own. */
export function resolveSettings<Settings extends SettingsDefinition>(
  settings: Settings,
  { fromFile = {}, env, overrides = {} }: SettingsSources,
): Settings['schema']['_zod']['output'] {
  const named = Object.keys(settings.env ?? {}).map((field) => [
    field,
    variablesOf(settings, field)
      .map((name) => readVariable(env, name))
      .find(Boolean),
  ]);
  const merged = mergeLayers(
    fromFile,
    settings.fromEnv?.(env) ?? {},
    Object.fromEntries(named) as object,
    overrides,
  );
  const { data, error } = parseForgiving(settings.schema.strict(), merged, { isOneOff: true });
  if (data) return data;
  const variables = variablesOf(settings, String(error.issues[0]?.path[0]));
  const places = [...variables, `"settings.${settings.name}" in the config file`];
  const problem = `has a bad setting: ${describeIssues(error, merged)}`;
  throw pluginError('INVALID_CONFIG', settings.name, problem, {
    hint: `Check ${places.join(' or ')}.`,
  });
}
