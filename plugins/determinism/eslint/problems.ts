import { isToolError } from '../../../core/index.js';
import { maskSecrets } from '../../../secrets/index.js';
import { isCode } from '../../hotpocket/index.js';
import { apiRules } from '../api-rules/index.js';
import { inOrderOfApplying, inSavedText } from '../fixes/apply.js';
import { SHARED_CONTEXT } from '../fixes/context-access.js';
import { checkersOf, judgeAndRepair } from '../fixes/repair.js';
import { withinStack } from '../judge.js';
import type { TextEdit } from '../mend.js';
import type { Project } from '../project/project.js';
import type { Draft } from '../report/draft.js';
import { flowRules } from '../rules/index.js';
import { contractsOf, type OpenFile } from './contracts.js';

interface Position {
  line: number;
  /** From 0. */
  column: number;
}

export interface Problem {
  rule: string;
  message: string;
  loc: Position | { start: Position; end: Position };
  /** Those in this file, as ranges of the editor's text. */
  edits: Omit<TextEdit, 'file'>[];
  /** Set if the edits are only suggested. */
  suggestion?: string;
}

// ESLint goes through a project's files in turn, and each would get the same findings.
let latest: { key: string; drafts: Draft[] } | undefined;

function draftsOf(project: Project): Draft[] {
  const { entries, texts, model } = project;
  const packages = [...model.packages.modules.keys()].map((file) => model.text(file));
  const key = JSON.stringify([entries, model.libraryVersion(), [...texts], packages]);
  if (latest?.key !== key) {
    const checkers = checkersOf({ rules: flowRules, apiRules });
    latest = { key, drafts: withinStack(() => judgeAndRepair(project, checkers)) };
  }
  return latest.drafts.filter(({ severity }) => severity !== 'low');
}

function locationOf({
  line,
  column,
  endLine,
  endColumn,
}: Pick<Draft, 'line' | 'column' | 'endLine' | 'endColumn'>): Problem['loc'] {
  const start = { line: Math.max(1, line), column: Math.max(0, column - 1) };
  return endColumn && endLine === line ? { start, end: { line, column: endColumn - 1 } } : start;
}

/** What a finding means for one file: the finding itself, or that file's part of its fix. */
function problemOf(project: Project, draft: Draft, name: string, text: string): Problem[] {
  const { rule, severity, file, line, why, fix, repair } = draft;
  const { edits: all = [], title, caveat } = repair ?? {};
  const own = all
    .filter((edit) => edit.file === name)
    .map((edit) => project.positionsIn(name).editOf(edit));
  const edits = inOrderOfApplying(inSavedText(text, own));
  const others = [...new Set(all.map((edit) => edit.file))].filter((each) => each !== name);

  if (file !== name) {
    const [first] = own;
    // ESLint never sees a .sql file, so the code that uses it takes the finding.
    const sink = isCode(file) ? undefined : draft.trace.findLast((step) => step.file === name);
    if (first && !caveat) {
      const message = `${title}: the ${severity} finding at ${file}:${line} needs an edit here.`;
      return [{ rule, message, loc: locationOf(first), edits }];
    }
    return sink
      ? [
          {
            rule,
            message: `${file}:${line}: ${why} ${fix}`,
            loc: { line: sink.line, column: 0 },
            edits: [],
          },
        ]
      : [];
  }
  // Nothing would report a shared ctx that is read and never set, so the reader is fixed last.
  const mustWait =
    others.length > 0 && (!!caveat || all.some((edit) => edit.text.includes(SHARED_CONTEXT)));
  const rest = caveat ? 'evernode-mcp check --fix --unsafe applies it' : 'fix there too';
  const reach = others.length > 0 ? ` The fix also edits ${others.join(', ')}: ${rest}.` : '';
  const message = `${severity === 'medium' ? '(medium) ' : ''}${why} ${fix}${reach}`;
  return [
    {
      rule,
      message,
      loc: locationOf(draft),
      edits: mustWait ? [] : edits,
      suggestion: caveat && `${title}. ${caveat}`,
    },
  ];
}

export async function problemsIn(opened: OpenFile): Promise<Problem[]> {
  try {
    const { name, projects } = await contractsOf(opened);
    const problems = projects
      .flatMap((project) =>
        draftsOf(project).flatMap((draft) => problemOf(project, draft, name, opened.text)),
      )
      .map((problem) => ({ ...problem, message: maskSecrets(problem.message) }));
    return [
      ...new Map(problems.map((each) => [JSON.stringify([each.rule, each.loc]), each])).values(),
    ];
  } catch (error) {
    if (!isToolError(error)) throw error;
    if (error.code === 'NO_SOURCE' || error.code === 'ENTRY_NOT_FOUND') return [];
    const message =
      `The contract could not be checked. ${error.message} ${error.hint ?? ''}`.trim();
    return [{ rule: 'unanalysed-code', message, loc: { line: 1, column: 0 }, edits: [] }];
  }
}
