import { pluginError } from './plugin-error.js';

/** Remembers which plugin took each name of one kind, so that a clash names both. */
export class NameClaims {
  private readonly owners = new Map<string, string>();

  constructor(private readonly kind: string) {}

  claim(name: string, pluginId: string): void {
    const owner = this.owners.get(name);
    if (owner !== undefined) {
      const problem = `declares the ${this.kind} "${name}", which plugin "${owner}" already has.`;
      throw pluginError('PLUGIN_CONFLICT', pluginId, problem, {
        hint: owner === pluginId ? 'Rename one.' : `Rename it, or pass --without ${owner}.`,
      });
    }
    this.owners.set(name, pluginId);
  }
}
