import type { Comment } from '@babel/types';
import type { Project } from '../project/project.js';
import { isCode } from '../../hotpocket/index.js';
import { draftAt, type Draft } from './draft.js';

const DIRECTIVE = /^[\s*]*evernode-disable-(next-line|line|file)(?=\s|$)(.*)$/s;
const SQL_COMMENT = /--([ \t]*evernode-disable-.*)/;

interface Directive {
  file: string;
  /** Where the comment is. */
  line: number;
  column: number;
  /** The line it covers. Undefined for the whole file. */
  target: number | undefined;
  rules: string[];
  hasReason: boolean;
}

type CommentText = Pick<Directive, 'line' | 'column'> & { text: string; lastLine: number };

function fromCode({ value: text, loc }: Comment): CommentText {
  const { line = 0, column = 0 } = loc?.start ?? {};
  return { text, line, column: column + 1, lastLine: loc?.end.line ?? line };
}

/** SQL comments count too, in .sql files and inside template strings. */
function sqlComments(text: string): CommentText[] {
  return text.split('\n').flatMap((content, row) => {
    const { 1: comment, index = 0 } = SQL_COMMENT.exec(content) ?? ({} as RegExpExecArray);
    return comment ? [{ text: comment, line: row + 1, column: index + 1, lastLine: row + 1 }] : [];
  });
}

function directivesOf(project: Project, file: string): Directive[] {
  const source = project.texts.get(file) ?? '';
  if (!source.includes('evernode-disable-')) return [];
  const comments = (project.parsed.get(file)?.comments ?? []).map(fromCode);
  // A string in code may be anything, so it cannot excuse the whole file.
  const inSql = sqlComments(source).filter(
    ({ text }) => !isCode(file) || !text.includes('-disable-file'),
  );
  return [...comments, ...inSql].flatMap(({ text, line, column, lastLine }) => {
    const [, reach, rest = ''] = DIRECTIVE.exec(text) ?? [];
    if (!reach) return [];
    const [names = '', ...reason] = rest.split(/\s--(?=\s|$)/);
    const target = reach === 'file' ? undefined : reach === 'line' ? line : lastLine + 1;
    const rules = names.split(/[\s,]+/).filter(Boolean);
    return [{ file, line, column, target, rules, hasReason: /[\p{L}\d]/u.test(reason.join('')) }];
  });
}

function isValid({ rules, hasReason }: Directive): boolean {
  return rules.length > 0 && hasReason;
}

function complaintAbout(directive: Directive): Draft {
  return draftAt(directive, {
    rule: 'invalid-suppression',
    severity: 'low',
    why: 'This comment suppresses nothing, because it lacks a rule id or a reason.',
    fix: 'Write it as: // evernode-disable-next-line rule-id -- why this is safe',
  });
}

/** Drops the findings that a comment excuses, and reports the comments that are incomplete. */
export function applySuppressions(
  project: Project,
  drafts: readonly Draft[],
): { kept: Draft[]; suppressed: number } {
  const files = new Set([...project.parsed.keys(), ...drafts.map(({ file }) => file)]);
  const byFile = new Map([...files].map((file) => [file, directivesOf(project, file)]));
  const isExcused = ({ file, line, rule }: Draft): boolean =>
    rule !== 'parse-error' &&
    (byFile.get(file) ?? []).some(
      (directive) =>
        (directive.target ?? line) === line && directive.rules.includes(rule) && isValid(directive),
    );
  const kept = drafts.filter((draft) => !isExcused(draft));
  const incomplete = [...byFile.values()].flat().filter((directive) => !isValid(directive));
  return {
    kept: [...kept, ...incomplete.map(complaintAbout)],
    suppressed: drafts.length - kept.length,
  };
}
