import { readFileSync } from 'node:fs';
import type { Node, Program } from '@babel/types';
import { packagePath } from '../../../core/index.js';
import type { MendContext, TextEdit } from '../mend.js';
import { ancestorsOf } from '../queries/nodes.js';
import { between, inQuotesOf, insertAfter, isTypeScript } from './edits.js';

const REQUIRED_HASH = "require('crypto').createHash";
const IMPORTED_HASH = 'createLedgerHash';

function readHelpers(): Map<string, string> {
  const text = readFileSync(packagePath('plugins', 'determinism', 'assets', 'helpers.js'), 'utf8');
  const parts = text.replaceAll('\r', '').split('\n\n');
  return new Map(parts.map((part) => [/^function (\w+)/m.exec(part)?.[1] ?? '', part]));
}

function isEsModule({ body }: Program, source: string): boolean {
  return body.some(({ type }) => /^(Import|Export)/.test(type)) && !/\brequire\(/.test(source);
}

function withTypes(code: string): string {
  return code.replace(/(?<=function \w+\().*?(?=\))/g, (list) =>
    list.replace(/\b([a-z]\w*)(?=,|$)/g, '$1: any'),
  );
}

/** Copies a function of assets/helpers.js, and those that it calls, to the end of the node's file. */
export function addHelper(context: MendContext, node: Node, wanted: string): TextEdit[] {
  const helpers = readHelpers();
  const source = context.sourceOf(context.fileOf(node));
  const program = [...ancestorsOf(context, node)].at(-1)?.parent as Program;
  const indent = /^([ \t]+)[^\s*]/m.exec(source)?.[1] ?? '  ';
  const end = source.trimEnd().length;
  const names = new Set([wanted]);
  const edits: TextEdit[] = [];
  for (const name of names) {
    let code = helpers.get(name) ?? '';
    if (source.includes(`function ${name}(`)) continue;
    for (const other of helpers.keys()) if (other && code.includes(`${other}(`)) names.add(other);
    if (
      code.includes(REQUIRED_HASH) &&
      (isEsModule(program, source) || /\.m[jt]s$/.test(context.fileOf(node)))
    ) {
      const line = inQuotesOf(
        context,
        node,
        `\nimport { createHash as ${IMPORTED_HASH} } from 'node:crypto';`,
      );
      const last = program.body.findLast(({ type }) => type === 'ImportDeclaration');
      edits.push(last ? insertAfter(last, line) : between(node, end, end, `\n${line}`));
      code = code.replace(REQUIRED_HASH, IMPORTED_HASH);
    }
    code = inQuotesOf(context, node, isTypeScript(node) ? withTypes(code) : code);
    edits.push(
      between(
        node,
        end,
        end,
        `\n\n${code.replace(/^( {2})+/gm, (run) => indent.repeat(run.length / 2))}`,
      ),
    );
  }
  return edits;
}
