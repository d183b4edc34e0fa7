import 'reflect-metadata';
import { container, type DependencyContainer } from 'tsyringe';
import { resolveSettings } from './config/resolve-settings.js';
import type { Config } from './config/schema.js';
import { fromErrorInfo, isToolError, KernelError, messageOf } from './errors.js';
import { collectContributions } from './plugin/collect-contributions.js';
import type { CommandContext } from './plugin/command.js';
import { writeInstructions } from './plugin/guide.js';
import type { LoadedPlugin } from './plugin/load.js';
import { NameClaims } from './plugin/name-claims.js';
import { pluginError } from './plugin/plugin-error.js';
import type { PluginDefinition } from './plugin/plugin.js';
import { PluginScope } from './plugin/scope.js';
import type { Environment } from './plugin/settings.js';
import type { TaskDefinition } from './plugin/task.js';
import type { CallContext } from './plugin/tool.js';
import { HandlerContext, withCall } from './registry/call.js';
import { ContentRegistry } from './registry/content-registry.js';
import { ToolRegistry, type Runner } from './registry/tool-registry.js';
import type { SecretDetector } from './secrets/detector.js';
import { Redactor } from './secrets/redactor.js';
import { CacheProvider } from './services/cache.js';
import { httpClient } from './services/http-client.js';
import { createLogger, type Logger } from './services/logger.js';
import { RedisLink } from './services/redis-link.js';
import * as tokens from './services/tokens.js';
import { planWorkers, type WorkerPlan } from './workers/worker-plan.js';
import { WorkerPool } from './workers/worker-pool.js';
import { Workspace } from './workspace/workspace.js';

const DISPOSE_TIMEOUT_MS = 5000;

export interface KernelOptions {
  config: Config;
  /** In dependency order. */
  plugins: readonly LoadedPlugin[];
  env?: Environment;
  /** Without one, only the secrets that settings name are masked. */
  detector?: SecretDetector;
  /** Plugin settings that beat the environment, by plugin id. */
  settings?: Record<string, object>;
  /** The module that a worker starts from. Without one, all work runs in this thread. */
  workerEntry?: string;
  /** Takes the log lines in place of stderr. */
  writeLog?: (lines: string) => void;
}

/** Wires plugins to services and registries. It knows no transport and no domain. */
export class Kernel {
  readonly config: Config;
  readonly plugins: readonly PluginDefinition[];
  readonly logger: Logger;
  readonly redactor: Redactor;
  readonly registry: ToolRegistry;
  readonly content: ContentRegistry;
  readonly pool: WorkerPool | undefined;
  readonly redis: RedisLink | undefined;
  /** What a client tells its model about this server. */
  readonly instructions: string | undefined;
  readonly tools: tokens.Tools = {
    has: (name) => this.registry.has(name),
    call: async <Output>(name: string, args?: unknown, context: tokens.CallOptions = {}) => {
      // A brief result is for a model to read. Code must not act on a part of the findings.
      const whole = this.registry.inFull(name, args);
      const result = await withCall(context, (call) => this.registry.call(name, whole, call));
      if (result.isError) throw fromErrorInfo(result._meta.error);
      return result.structuredContent as Output;
    },
  };

  private readonly cache: CacheProvider;
  private readonly workspace: Workspace;
  private readonly plan: WorkerPlan;
  private readonly root: DependencyContainer = container.createChildContainer();
  private readonly scopes = new Map<string, PluginScope>();
  private readonly localRunners = new Map<string, Runner>();
  private readonly taskRunners = new Map<string, Runner>();
  private readonly taskNames = new NameClaims('task');
  private closing: Promise<void> | undefined;

  constructor(private readonly options: KernelOptions) {
    const { config, plugins, env = {}, settings = {}, workerEntry } = options;
    const { limits } = config;
    this.config = config;
    this.workspace = new Workspace(config.allowedDirs);
    this.plugins = plugins.map(({ definition }) => definition);
    this.redactor = new Redactor(options.detector);
    this.redactor.add(config.token);
    this.redactor.addFromUrls(config.cacheUrl);
    const { writeLog = (line) => process.stderr.write(line) } = options;
    this.logger = createLogger(config.logLevel, (line) => writeLog(this.redactor.message(line)));
    this.redis = config.cacheUrl ? new RedisLink(config.cacheUrl, this.logger) : undefined;
    this.cache = new CacheProvider(limits.cacheBytes, this.redis);
    this.registry = new ToolRegistry(
      limits.callTimeoutMs,
      this.logger,
      this.redactor,
      this.workspace.folders.length > 0,
    );
    // A call's record holds names that plugins declare and no text of the caller's: nothing to mask.
    const callLog = createLogger(config.logLevel, writeLog, JSON.stringify);
    this.registry.observe((record) => callLog.info('call', record));
    this.content = new ContentRegistry(limits.callTimeoutMs, this.redactor);
    this.plan = planWorkers(plugins);
    const boot = { config, plugins: this.plan.specifiers, settings, env: { ...env } };
    this.pool = workerEntry ? new WorkerPool(workerEntry, boot, limits, this.logger) : undefined;

    this.registerSharedServices();
    for (const plugin of this.plugins) {
      try {
        this.mount(this.createScope(plugin));
      } catch (error) {
        if (isToolError(error) && error.message.startsWith('Plugin "')) throw error;
        throw pluginError('PLUGIN_INVALID', plugin.id, `failed to start: ${messageOf(error)}`, {
          hint: isToolError(error) ? error.hint : undefined,
          cause: error,
        });
      }
    }
    this.instructions = writeInstructions(this.plugins, this.workspace.folders, this.tools.has);
  }

  /** Runs a tool's or task's handler in this thread. For workers; callers use the registry. */
  runHere(key: string, input: unknown, call: CallContext): unknown {
    const run = this.localRunners.get(key);
    if (!run) throw new KernelError('INTERNAL_ERROR', `The worker has no ${key}.`);
    return run(input, call);
  }

  /** Runs a plugin's command on input that has been validated, and gives its exit code. */
  async runCommand(
    name: string,
    input: Record<string, unknown>,
    context: CommandContext,
  ): Promise<number | undefined> {
    for (const scope of this.scopes.values()) {
      const command = scope.plugin.commands?.find((each) => each.name === name);
      if (command)
        return command.run(input, { ...scope.injector(name, command.inject)(), ...context });
    }
    throw new KernelError('NOT_FOUND', `No loaded plugin has the command "${name}".`);
  }

  /** Releases what the plugins hold, last plugin first. One failure does not stop the rest. */
  close(): Promise<void> {
    return (this.closing ??= this.release());
  }

  private async release(): Promise<void> {
    await this.pool?.close();
    for (const [id, scope] of [...this.scopes].reverse()) {
      for (const step of scope.disposalSteps()) {
        await withCall({}, (call) => call.run(step, DISPOSE_TIMEOUT_MS, 'dispose')).catch((error) =>
          this.logger.error('dispose failed', { plugin: id, cause: messageOf(error) }),
        );
      }
    }
    this.redis?.close();
  }

  private registerSharedServices(): void {
    const workers: tokens.Workers = {
      run: async <Input, Output>(
        task: TaskDefinition<Input, Output>,
        input: Input,
        { signal, progress = () => undefined }: Parameters<tokens.Workers['run']>[2],
      ) => {
        const run = this.taskRunners.get(task.name);
        if (!run) throw new Error(`No plugin lists "${task.name}" under its tasks.`);
        return (await run(input, { signal, progress })) as Output;
      },
    };
    this.root.registerInstance(tokens.CONFIG.name, this.config);
    this.root.registerInstance(tokens.HTTP.name, httpClient);
    this.root.registerInstance(tokens.TOOLS.name, this.tools);
    this.root.registerInstance(tokens.WORKERS.name, workers);
    this.root.registerInstance(tokens.WORKSPACE.name, this.workspace);
    for (const [name, values] of collectContributions(this.plugins)) {
      this.root.registerInstance(name, values);
    }
  }

  private createScope(plugin: PluginDefinition): PluginScope {
    const { id, needs = [], settings } = plugin;
    const needed = needs.flatMap((need) => this.scopes.get(need) ?? []);
    const scope = new PluginScope(plugin, this.root, needed);
    scope.register(tokens.LOGGER, () => this.logger.child({ plugin: id }));
    scope.register(tokens.CACHE, () => this.cache.namespace(id));
    if (settings) {
      const values = resolveSettings(settings, {
        fromFile: this.config.settings[settings.name],
        env: this.options.env ?? {},
        overrides: this.options.settings?.[settings.name],
      });
      this.redactor.add(...(settings.secrets?.(values) ?? []));
      this.redactor.addFromUrls(values);
      scope.register(settings, () => values);
    }
    this.scopes.set(id, scope);
    return scope;
  }

  private mount(scope: PluginScope): void {
    const {
      id,
      services = [],
      tools = [],
      tasks = [],
      resources = [],
      prompts = [],
    } = scope.plugin;
    for (const { token, inject } of services) scope.injector(token.name, inject);
    for (const tool of tools) {
      this.registry.add(tool, id, this.runner(scope, `tool:${tool.name}`, tool, tool.worker));
    }
    for (const task of tasks) {
      this.taskNames.claim(task.name, id);
      this.taskRunners.set(task.name, this.runner(scope, `task:${task.name}`, task, true));
    }
    for (const entry of resources) {
      const set =
        'list' in entry ? entry.list(scope.injector('resources', entry.inject)()) : [entry];
      for (const resource of set) {
        this.content.addResource(resource, id, scope.injector(resource.uri, resource.inject));
      }
    }
    for (const prompt of prompts) {
      this.content.addPrompt(prompt, id, scope.injector(prompt.name, prompt.inject));
    }
  }

  private runner(scope: PluginScope, key: string, work: TaskDefinition, isHeavy = false): Runner {
    const services = scope.injector(work.name, work.inject);
    const here: Runner = (input, call) => work.handler(input, new HandlerContext(call, services()));
    this.localRunners.set(key, here);
    const { pool } = this;
    return isHeavy && pool && this.plan.canOffload(scope.plugin.id)
      ? (input, call) => pool.run(key, input, call)
      : here;
  }
}
