import type { Injected, Injections, NoInjections } from './token.js';
import type { CallContext } from './tool.js';

export interface ResourceInfo {
  uri: string;
  name: string;
  title?: string;
  description?: string;
  mimeType?: string;
}

export interface ResourceDefinition<Tokens extends Injections = Injections> extends ResourceInfo {
  inject?: Tokens;
  read(context: CallContext & Injected<Tokens>): string | Promise<string>;
}

/** Resources that depend on services, such as one page for each contribution to a point. */
export interface ResourceSetDefinition<Tokens extends Injections = Injections> {
  inject?: Tokens;
  /** Runs once, at start-up. */
  list(services: Injected<Tokens>): readonly ResourceDefinition[];
}

export function defineResource<Tokens extends Injections = NoInjections>(
  definition: ResourceDefinition<Tokens>,
): ResourceDefinition {
  return definition as ResourceDefinition;
}

export function defineResourceSet<Tokens extends Injections = NoInjections>(
  definition: ResourceSetDefinition<Tokens>,
): ResourceSetDefinition {
  return definition as ResourceSetDefinition;
}
