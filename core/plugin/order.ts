import type { LoadedPlugin } from './load.js';
import { pluginError } from './plugin-error.js';

/** Puts each plugin after those it needs, and otherwise keeps the order given. */
export function orderPlugins(plugins: readonly LoadedPlugin[]): LoadedPlugin[] {
  const byId = new Map<string, LoadedPlugin>();
  for (const plugin of plugins) {
    const { id } = plugin.definition;
    const earlier = byId.get(id);
    if (earlier && earlier.definition !== plugin.definition) {
      const sources = [earlier, plugin].map(({ specifier }) => specifier ?? 'an object');
      throw pluginError('PLUGIN_CONFLICT', id, `is loaded twice: ${sources.join(' and ')}.`, {
        hint: 'Drop one of them, or give it another id.',
      });
    }
    byId.set(id, earlier ?? plugin);
  }

  const ordered = new Set<LoadedPlugin>();
  const visit = (plugin: LoadedPlugin, chain: readonly string[]): void => {
    if (ordered.has(plugin)) return;
    const { id, needs = [] } = plugin.definition;
    if (chain.includes(id)) {
      throw pluginError('PLUGIN_CONFLICT', id, `needs itself: ${[...chain, id].join(' -> ')}.`);
    }
    for (const need of needs) {
      const needed = byId.get(need);
      if (!needed) {
        throw pluginError('PLUGIN_NOT_FOUND', id, `needs "${need}", which is not loaded.`, {
          hint: `Load "${need}" with --plugin, or leave this one out with --without ${id}.`,
        });
      }
      visit(needed, [...chain, id]);
    }
    ordered.add(plugin);
  };
  for (const plugin of byId.values()) visit(plugin, []);
  return [...ordered];
}
