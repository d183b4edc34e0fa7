import { messageOf } from '../errors.js';
import type { ExtensionPoint } from './extension-point.js';
import { NameClaims } from './name-claims.js';
import { pluginError } from './plugin-error.js';
import type { PluginDefinition } from './plugin.js';

interface Collection {
  point: ExtensionPoint<unknown>;
  values: unknown[];
  keys: NameClaims;
}

function add({ point, values, keys }: Collection, value: unknown, pluginId: string): void {
  let key: string | undefined;
  try {
    point.validate?.(value);
    key = point.keyOf?.(value);
  } catch (error) {
    const problem = `contributes to "${point.name}" something it refuses: ${messageOf(error)}`;
    throw pluginError('PLUGIN_INVALID', pluginId, problem, { cause: error });
  }
  if (key !== undefined) keys.claim(key, pluginId);
  values.push(value);
}

/** The checked contributions to each extension point, by the point's name. */
export function collectContributions(
  plugins: readonly PluginDefinition[],
): Map<string, readonly unknown[]> {
  const names = new NameClaims('extension point');
  const collections = new Map<string, Collection>();
  for (const { id, extensionPoints = [] } of plugins) {
    for (const point of extensionPoints) {
      names.claim(point.name, id);
      const keys = new NameClaims(`"${point.name}" entry`);
      collections.set(point.name, { point, values: [], keys });
    }
  }
  for (const { id, contributes = [] } of plugins) {
    for (const { point, values } of contributes) {
      const collection = collections.get(point.name);
      if (!collection) {
        const problem = `contributes to "${point.name}", but its owner "${point.owner}" is not loaded.`;
        throw pluginError('PLUGIN_NOT_FOUND', id, problem, {
          hint: `Load "${point.owner}" with --plugin, or leave this one out with --without ${id}.`,
        });
      }
      for (const value of values) add(collection, value, id);
    }
  }
  return new Map([...collections].map(([name, { values }]) => [name, Object.freeze(values)]));
}
