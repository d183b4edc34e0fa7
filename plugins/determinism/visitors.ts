import type { Node } from '@babel/types';
import { messageOf } from '../../core/index.js';
import { DeterminismError } from './errors.js';
import type { Analysis } from './flow/analyse.js';
import { placeOf, type Project } from './project/project.js';
import { draftAt, endOf, type Draft } from './report/draft.js';
import type { Queries, Report, Visitor } from './rule-context.js';
import type { Rule } from './rule.js';
import { parentsIn } from './syntax/parents.js';
import { variableOf } from './syntax/scopes.js';

function toDraft(rule: Rule, report: Report, project: Project): Draft {
  const { node, severity = rule.severity, why = rule.why, fix = rule.fix, trace = [] } = report;
  const place = node ? placeOf(node) : { file: project.entries[0] ?? '', line: 0, column: 0 };
  const draft = draftAt(place, { rule: rule.id, severity, why, fix });
  for (const step of trace) {
    const { file, line } = placeOf(step.node);
    draft.trace.push({ file, line, note: step.note });
  }
  const site = severity === 'low' ? undefined : { node, name: '' };
  return { ...draft, ...endOf(node), cause: report.cause, site };
}

export function blaming<T>(rule: Rule, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    if (cause instanceof RangeError) throw cause;
    throw new DeterminismError('RULE_FAILED', `The rule "${rule.id}" threw: ${messageOf(cause)}`, {
      hint: 'Report it to the author of the plugin that adds the rule.',
      cause,
    });
  }
}

export function queriesOn(project: Project, { facts, isFragment }: Analysis): Queries {
  const parentOf = (node: Node): Node | undefined => {
    const file = project.parsed.get(node.loc?.filename ?? '');
    return file && parentsIn(file.program).get(node);
  };
  return {
    ...facts.queries(parentOf),
    isFragment,
    libraryVersion: project.model.libraryVersion(),
    parentOf,
    bindingOf: variableOf,
    fileOf: (node) => placeOf(node).file,
    textOf: (node) => project.textOf(node),
  };
}

/** Every node of the judged files, parents first. */
export function nodesOf({ parsed }: Project): Node[] {
  return [...parsed.values()].flatMap(({ program }) => [...parentsIn(program).keys()]);
}

/** Shows every node to the rules' visitors, and collects their reports. */
export function runVisitors(project: Project, rules: readonly Rule[], analysis: Analysis): Draft[] {
  const queries = queriesOn(project, analysis);
  const nodes = nodesOf(project);
  const drafts: Draft[] = [];
  for (const rule of rules) {
    const report = (found: Report): void => void drafts.push(toDraft(rule, found, project));
    blaming(rule, () => {
      const visitor: Visitor = rule.visitor?.({ ...queries, report }) ?? {};
      for (const node of nodes) {
        (visitor[node.type] as ((node: Node) => void) | undefined)?.(node);
      }
      visitor.end?.();
    });
  }
  return drafts;
}
