import type { Injected, Injections, NoInjections, Token } from './token.js';

export interface ServiceDefinition<T = unknown, Tokens extends Injections = Injections> {
  token: Token<T>;
  inject?: Tokens;
  /** Lets plugins that list this one in `needs` inject the service. Private by default. */
  shared?: boolean;
  /** Runs once, when the service is first injected. */
  create(services: Injected<Tokens>): T;
  /** Runs at shutdown, if the service was ever created. */
  dispose?(service: T): unknown;
}

export function defineService<T, Tokens extends Injections = NoInjections>(
  definition: ServiceDefinition<T, Tokens>,
): ServiceDefinition {
  return definition as ServiceDefinition;
}
