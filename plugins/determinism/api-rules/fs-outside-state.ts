import { posix } from 'node:path';
import { fileAccessOf, type FileAccess } from '../queries/files.js';
import { canRun, contains, isNamed, onCalls, type Call } from '../queries/nodes.js';
import { initialValueOf } from '../queries/uses.js';
import type { Report, RuleContext } from '../rule-context.js';
import { defineRule } from '../rule.js';

const OFF_THE_NODE = /^(\/|~\/|[a-z]:[\\/]|\.\.\/\.\.(\/|$))/i;
const STREAM = /^\/dev\/(null|stdout|stderr)$/;
/** The node's own settings, where hpcore keeps them. check_determinism follows what is read. */
const NODE_CONFIG = '../../../../cfg/hp.cfg';
const LOG = /\blogs?\b/i;
const PRIVATE_BY_DESIGN = /key|secret|seed|sign|log|cache|patch\.cfg/i;

function pathsOf(context: RuleContext, { path }: FileAccess): string[] {
  if (!context.placesOf(path).includes('private')) return [];
  const texts = context.constantsOf(path).filter((each) => typeof each === 'string');
  return texts.map((text) => posix.normalize(text)).filter((text) => !STREAM.test(text));
}

function isInHostFolder(context: RuleContext, { path }: FileAccess): boolean {
  const made = initialValueOf(context, path) ?? path;
  return contains(made, (part) => isNamed(context, part, /^os\.(tmpdir|homedir)/));
}

function verdictOn({ isWrite }: FileAccess, paths: readonly string[]): Report {
  if (!isWrite) {
    const why = 'This reads a file of the host. Each node has its own, or none.';
    return { severity: 'medium', why };
  }
  const isLog = paths.length > 0 && paths.every((path) => LOG.test(path));
  return { severity: isLog ? 'low' : 'high' };
}

export const fsOutsideState = defineRule({
  id: 'fs-outside-state',
  severity: 'high',
  why:
    'This writes outside the state directory. The file is not agreed or copied to new nodes, ' +
    'and the host may refuse or erase it.',
  fix: "Use a relative path for shared data. Keep a node's own logs and keys directly under ../.",
  visitor(context) {
    const privateWrites = new Map<string, Call>();
    const privateReads = new Map<string, Call>();
    return {
      ...onCalls((node) => {
        const access = fileAccessOf(context, node);
        if (!access || !canRun(context, node)) return;
        const paths = pathsOf(context, access).filter(
          (path) => access.isWrite || path !== NODE_CONFIG,
        );
        const outside = paths.filter((path) => OFF_THE_NODE.test(path));
        if (outside.length > 0 || isInHostFolder(context, access)) {
          return context.report({
            node,
            cause: outside.join() || undefined,
            ...verdictOn(access, outside),
          });
        }
        for (const path of paths.filter((each) => each.startsWith('../'))) {
          (access.isWrite ? privateWrites : privateReads).set(path, node);
        }
      }),
      end() {
        for (const [path, node] of privateWrites) {
          const read = privateReads.get(path);
          if (!read || PRIVATE_BY_DESIGN.test(path)) continue;
          context.report({
            node,
            severity: 'low',
            why: 'This file is written and read back, but under ../ it is private to one node.',
            trace: [{ node: read, note: 'read back here' }],
          });
        }
      },
    };
  },
});
