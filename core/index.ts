// The plugin API. Built-in plugins import this file and nothing else of the kernel.
export { z } from 'zod';
export { isPrivateServer } from './config/is-private-server.js';
export { parseJsonFile, readJsonFile } from './config/json-file.js';
export { isRecord, mergeLayers } from './config/merge.js';
export type { Config, Limits } from './config/schema.js';
export { describeIssues } from './describe-issues.js';
export {
  defineErrors,
  formatError,
  isToolError,
  KernelError,
  messageOf,
  toErrorInfo,
  ToolError,
} from './errors.js';
export type { CodeOf, ErrorClass, ErrorInfo } from './errors.js';
export { lazy } from './lazy.js';
export { importOptional, packagePath, VERSION } from './package.js';
export { parseForgiving } from './parse-forgiving.js';
export { contribute, defineExtensionPoint } from './plugin/extension-point.js';
export type { Contribution, ExtensionPoint } from './plugin/extension-point.js';
export type { GuideStep } from './plugin/guide.js';
export { definePlugin, type PluginDefinition, type SelfTestContext } from './plugin/plugin.js';
export { definePrompt, type PromptDefinition } from './plugin/prompt.js';
export { defineResource, defineResourceSet } from './plugin/resource.js';
export type { ResourceDefinition, ResourceSetDefinition } from './plugin/resource.js';
export { defineService, type ServiceDefinition } from './plugin/service.js';
export { defineSettings, type Environment, type Settings } from './plugin/settings.js';
export { defineTask, type TaskDefinition } from './plugin/task.js';
export { createToken, type Token } from './plugin/token.js';
export { defineTool } from './plugin/tool.js';
export type { Shortener } from './registry/brief.js';
export type {
  BriefContext,
  CallContext,
  Progress,
  ToolAnnotations,
  ToolDefinition,
} from './plugin/tool.js';
export { replaceSpans, type Secret, type SecretDetector } from './secrets/detector.js';
export { Redactor } from './secrets/redactor.js';
export type { Cache } from './services/cache.js';
export type { HttpClient, HttpRequest, HttpResponse } from './services/http-client.js';
export type { Logger } from './services/logger.js';
export { CACHE, CONFIG, HTTP, LOGGER, TOOLS, WORKERS, WORKSPACE } from './services/tokens.js';
export type { Tools, Workers } from './services/tokens.js';
export { clip, decodeText, plainName } from './text.js';
export { defineCommand } from './plugin/command.js';
export type { CommandContext, CommandDefinition, Terminal } from './plugin/command.js';
export type { FileFacts, Folder, OnDisk } from './workspace/folder.js';
export { invalidPath, leavesFolder, plainPath, relativePath, safePath } from './workspace/paths.js';
export { Workspace, type FolderSource } from './workspace/workspace.js';
