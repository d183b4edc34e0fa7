import type { ErrorClass } from '../errors.js';
import type { Tools } from '../services/tokens.js';
import type { CommandDefinition } from './command.js';
import type { Contribution, ExtensionPoint } from './extension-point.js';
import type { GuideStep } from './guide.js';
import type { PromptDefinition } from './prompt.js';
import type { ResourceDefinition, ResourceSetDefinition } from './resource.js';
import type { ServiceDefinition } from './service.js';
import type { SettingsDefinition } from './settings.js';
import type { TaskDefinition } from './task.js';
import type { ToolDefinition } from './tool.js';

export const API_VERSION = 1;

export interface SelfTestContext {
  tools: Tools;
  /** Prints one `ok` line, or a `FAIL` line if `test` throws. */
  check(name: string, test: () => unknown): Promise<void>;
}

/** Plain data: a plugin does no work when it is imported. */
export interface PluginDefinition {
  id: string;
  apiVersion: typeof API_VERSION;
  /** Ids of the plugins whose exports or shared services this one uses. */
  needs?: readonly string[];
  /** Set when the plugin is unsafe to offer to a network: the reason that `serve` refuses with. */
  loopbackOnly?: string;
  /** The codes of its own that it throws, from `defineErrors`. */
  errors?: Pick<ErrorClass, 'meanings'>;
  settings?: SettingsDefinition;
  services?: readonly ServiceDefinition[];
  tools?: readonly ToolDefinition[];
  /** Its steps in the server's `instructions`. */
  guide?: readonly GuideStep[];
  commands?: readonly CommandDefinition[];
  tasks?: readonly TaskDefinition[];
  resources?: readonly (ResourceDefinition | ResourceSetDefinition)[];
  prompts?: readonly PromptDefinition[];
  extensionPoints?: readonly ExtensionPoint<unknown>[];
  contributes?: readonly Contribution[];
  /** Offline checks for `--smoke`. */
  selfTest?(context: SelfTestContext): Promise<void>;
  /** Runs at shutdown, before the plugins that this one needs are disposed. */
  dispose?(): unknown;
}

export function definePlugin(definition: PluginDefinition): PluginDefinition {
  return definition;
}
