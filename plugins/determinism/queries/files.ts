import type { Node } from '@babel/types';
import type { Queries } from '../rule-context.js';
import { isCall, type Call } from './nodes.js';

const FS_CALL = /^(?:fs|fs-extra|graceful-fs)\.(?:promises\.)?(\w+?)(?:Sync)?$/;
const WRITES_FIRST =
  /^(writeFile|appendFile|createWriteStream|mkdir|mkdtemp|rm|rmdir|unlink|truncate|chmod|writeJson|outputFile|outputJson|remove)$/;
const WRITES_SECOND = /^(copyFile|cp|copy|rename|move)$/;
const READS = /^(readFile|createReadStream|readdir|opendir|readJson)$/;

export interface FileAccess {
  /** `writeFile` for fs.writeFileSync and fs.promises.writeFile too. */
  operation: string;
  path: Node;
  isWrite: boolean;
}

function opensForWriting(context: Queries, { arguments: [, flags] }: Call): boolean {
  return Boolean(flags && context.constantsOf(flags).some((flag) => /^[wa]|\+$/.test(`${flag}`)));
}

/** What a call of `fs` does to which path. */
export function fileAccessOf(context: Queries, node: Node): FileAccess | undefined {
  if (!isCall(node)) return undefined;
  const operation = context
    .namesOf(node.callee)
    .flatMap((name) => FS_CALL.exec(name)?.[1] ?? [])[0];
  if (!operation) return undefined;
  const path = node.arguments[WRITES_SECOND.test(operation) ? 1 : 0];
  const isWrite =
    WRITES_FIRST.test(operation) ||
    WRITES_SECOND.test(operation) ||
    (operation === 'open' && opensForWriting(context, node));
  const isRead = READS.test(operation) || operation === 'open';
  return path && (isWrite || isRead) ? { operation, path, isWrite } : undefined;
}
