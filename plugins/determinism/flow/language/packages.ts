import type { Node } from '@babel/types';
import { packageNameOf } from '../../../hotpocket/index.js';
import type { Project } from '../../project/project.js';

/** Tracks where the project's own code has entered an installed package, which is where its sources are reported. */
export class Packages {
  /** False while no package has been loaded, and nothing need be tracked. */
  isAnyLoaded = false;
  private entrance: Node | undefined;

  constructor(
    private readonly project: Project,
    readonly areRead: boolean,
  ) {}

  holds(node: Node | undefined): boolean {
    return this.isAnyLoaded && this.project.isInstalled(node?.loc?.filename);
  }

  /** Runs a package's module or function on behalf of `from`. */
  enter<T>(from: Node, work: () => T): T {
    this.isAnyLoaded = true;
    const outer = this.entrance ?? from;
    if (!this.holds(from)) this.entrance = from;
    const result = work();
    this.entrance = outer;
    return result;
  }

  /** For a node of a package: that package, and the project's call or import that has led into it. */
  entranceTo(node: Node | undefined): { node: Node; name: string } | undefined {
    if (!this.entrance || !this.holds(node)) return undefined;
    return {
      node: this.entrance,
      name: packageNameOf(node?.loc?.filename.split('node_modules/').at(-1) ?? ''),
    };
  }
}
