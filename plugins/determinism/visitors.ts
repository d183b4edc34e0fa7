import type { Node } from '@babel/types';
import { messageOf } from '../../core/index.js';
import { DeterminismError } from './errors.js';
import type { Facts } from './flow/facts.js';
import { placeOf, type Project } from './project/project.js';
import { draftAt, type Draft } from './report/draft.js';
import type { Report, RuleContext, Visitor } from './rule-context.js';
import type { Rule } from './rule.js';
import { walk } from './syntax/children.js';
import { variableOf } from './syntax/scopes.js';

function toDraft(rule: Rule, report: Report, project: Project): Draft {
  const { node, severity = rule.severity, why = rule.why, fix = rule.fix, trace = [] } = report;
  const place = node ? placeOf(node) : { file: project.entries[0] ?? '', line: 0, column: 0 };
  const draft = draftAt(place, { rule: rule.id, severity, why, fix });
  for (const step of trace) {
    const { file, line } = placeOf(step.node);
    draft.trace.push({ file, line, note: step.note });
  }
  return draft;
}

function blaming<T>(rule: Rule, work: () => T): T {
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

/** Shows every node of the judged files to the rules' visitors, and collects their reports. */
export function runVisitors(
  project: Project,
  rules: readonly Rule[],
  { facts, isFragment }: { facts: Facts; isFragment: boolean },
): Draft[] {
  const parents = new Map<Node, Node | undefined>();
  for (const { program } of project.parsed.values()) {
    walk(program, (node, parent) => parents.set(node, parent));
  }
  const parentOf = (node: Node): Node | undefined => parents.get(node);
  const shared: Omit<RuleContext, 'report'> = {
    ...facts.queries(parentOf),
    isFragment,
    parentOf,
    bindingOf: variableOf,
    fileOf: (node) => placeOf(node).file,
    textOf: (node) => project.textOf(node),
  };

  const drafts: Draft[] = [];
  for (const rule of rules) {
    const report = (found: Report): void => void drafts.push(toDraft(rule, found, project));
    blaming(rule, () => {
      const visitor: Visitor = rule.visitor?.({ ...shared, report }) ?? {};
      for (const node of parents.keys()) {
        (visitor[node.type] as ((node: Node) => void) | undefined)?.(node);
      }
      visitor.end?.();
    });
  }
  return drafts;
}
