// What HotPocket is, said once for every plugin that needs it. It has no tools.
import { definePlugin, type Folder } from '../../core/index.js';
import { docPages } from './doc-pages.js';
import { ProjectError } from './errors.js';
import type { PackageFilter } from './project/packages.js';
import { OUTSIDE_SERVICES } from './outside.js';
import type { Project } from './project/project.js';
import { UPGRADES } from './upgrades.js';

export * from './brief.js';
export * from './config.js';
export * from './consensus.js';
export * from './errors.js';
export * from './finding.js';
export * from './host-state.js';
export * from './lease.js';
export * from './outside.js';
export type { Import, Module, Unread } from './project/graph.js';
export { LAUNCHER_MARK, RUNTIME_FOLDER, RUNTIME_PACKAGE, runtimePartOf } from './runtime.js';
export { codeIn } from './project/pasted-code.js';
export * from './project/paths.js';
export type { Resolution } from './project/resolver.js';
export * from './project/schema.js';
export * from './upgrades.js';
export type { Project };

/** Reads a folder as a HotPocket project. Without `entry`, the entries are found. */
export async function openProject(
  folder: Folder,
  entry?: string,
  readsPackage?: PackageFilter,
): Promise<Project> {
  return (await import('./project/project.js')).openProject(folder, entry, readsPackage);
}

export default definePlugin({
  id: 'hotpocket',
  apiVersion: 1,
  errors: ProjectError,
  resources: [docPages],
  extensionPoints: [OUTSIDE_SERVICES, UPGRADES],
});
