import 'reflect-metadata';
import { instanceCachingFactory, type DependencyContainer } from 'tsyringe';
import { pluginError } from './plugin-error.js';
import type { PluginDefinition } from './plugin.js';
import type { ServiceDefinition } from './service.js';
import type { Injections, Token } from './token.js';

const RESERVED_NAMES = ['signal', 'progress', 'terminal'];

/** One plugin's child container: the kernel's services, its own, and those shared with it. */
export class PluginScope {
  private readonly container: DependencyContainer;
  private readonly disposers: (() => unknown)[] = [];

  constructor(
    readonly plugin: PluginDefinition,
    parent: DependencyContainer,
    needed: readonly PluginScope[],
  ) {
    this.container = parent.createChildContainer();
    for (const scope of needed) {
      for (const { token, shared } of scope.plugin.services ?? []) {
        if (shared) this.register(token, () => scope.container.resolve(token.name));
      }
    }
    for (const service of plugin.services ?? []) {
      this.register(service.token, () => this.create(service));
    }
  }

  register<T>(token: Token<T>, create: () => T): void {
    this.container.register(token.name, { useFactory: instanceCachingFactory(create) });
  }

  /** Checks the tokens now, and resolves them on first use. */
  injector(user: string, tokens: Injections = {}): () => Record<string, unknown> {
    for (const [name, token] of Object.entries(tokens)) {
      if (RESERVED_NAMES.includes(name)) {
        const problem = `injects into ${user} under the reserved name "${name}".`;
        throw pluginError('PLUGIN_INVALID', this.plugin.id, problem);
      }
      if (!this.container.isRegistered(token.name, true)) {
        const problem = `injects "${token.name}" into ${user}, but nothing provides it.`;
        throw pluginError('PLUGIN_NOT_FOUND', this.plugin.id, problem, {
          hint: "List it under the plugin's `services` or `settings`, or add the plugin that shares it to `needs`.",
        });
      }
    }
    let services: Record<string, unknown> | undefined;
    return () =>
      (services ??= Object.fromEntries(
        Object.entries(tokens).map(([name, token]) => [name, this.container.resolve(token.name)]),
      ));
  }

  /** What to run at shutdown, in order: the plugin's own step, then its newest service first. */
  disposalSteps(): (() => unknown)[] {
    return [() => this.plugin.dispose?.(), ...this.disposers.toReversed()];
  }

  private create(service: ServiceDefinition): unknown {
    const instance = service.create(this.injector(service.token.name, service.inject)());
    this.disposers.push(() => service.dispose?.(instance));
    return instance;
  }
}
