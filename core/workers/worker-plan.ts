import type { LoadedPlugin } from '../plugin/load.js';

export interface WorkerPlan {
  /** What a worker imports. */
  specifiers: string[];
  /** Whether a worker would see all that this plugin sees in the main thread. */
  canOffload(pluginId: string): boolean;
}

/**
 * A plugin passed as an object cannot be sent to a thread. Work that depends on one stays in the
 * main thread, since a worker without it would give another answer.
 */
export function planWorkers(ordered: readonly LoadedPlugin[]): WorkerPlan {
  const absent = new Set<string>();
  const incomplete = new Set<string>();
  const needsOf = ({ definition }: LoadedPlugin): string[] => [
    ...(definition.needs ?? []),
    ...(definition.contributes ?? []).map(({ point }) => point.owner),
  ];
  for (const plugin of ordered) {
    if (plugin.specifier === undefined) absent.add(plugin.definition.id);
  }
  for (let size = 0; size !== absent.size;) {
    size = absent.size;
    for (const plugin of ordered) {
      if (needsOf(plugin).some((id) => absent.has(id))) absent.add(plugin.definition.id);
    }
  }
  for (const { definition } of ordered) {
    if (!absent.has(definition.id)) continue;
    for (const { point } of definition.contributes ?? []) incomplete.add(point.owner);
  }
  for (const { definition } of ordered) {
    if (definition.needs?.some((id) => incomplete.has(id))) incomplete.add(definition.id);
  }
  return {
    specifiers: ordered.flatMap(({ definition, specifier }) =>
      specifier === undefined || absent.has(definition.id) ? [] : [specifier],
    ),
    canOffload: (id) => !absent.has(id) && !incomplete.has(id),
  };
}
