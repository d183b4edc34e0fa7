import { defineExtensionPoint, type Folder } from '../../core/index.js';

export interface PartFiles {
  /** As they would be generated today. One that the builder has edited is kept. */
  files: Record<string, string>;
  /** Made from the builder's own, such as settings in a new shape, and so written as they are. */
  merged?: Record<string, string>;
  dependencies?: Record<string, string>;
  notes?: string[];
}

/** What another plugin has added to generated projects, and upgrades with them. */
export interface UpgradePart {
  name: string;
  /** Undefined if the project does not have this part. */
  plan(folder: Folder): Promise<PartFiles | undefined>;
}

export const UPGRADES = defineExtensionPoint<UpgradePart>({
  name: 'upgrades',
  owner: 'hotpocket',
  keyOf: ({ name }) => name,
});
