// Which units of a project's source a build must keep, and what it may merge into each.
import path from 'node:path';
import * as t from '@babel/types';
import { unitsOf, type Unit } from './fingerprint.js';
import { nameOf, type Build, type Usage } from './rewrites.js';
import { nameReadAt, scopeOf, type Site } from '../sites.js';

export interface Source {
  /** The units that are reached from top-level code, with their files. */
  live: Map<Unit, string>;
  /** The top-level declarations that a unit reads. */
  uses: Map<Unit, Unit[]>;
  /** Imported, exported, enum and JSON names, which turn from variables to properties and back. */
  linkNames: Set<string>;
  tokens: Set<string>;
  /** The names of variables, which a minifier may keep as strings. */
  variables: Set<string>;
}

function isIdle(node: t.Node): boolean {
  if (t.isBlockStatement(node)) return node.body.length === 0 || node.body.slice(0, 1).some(isIdle);
  if (t.isExpressionStatement(node)) return isIdle(node.expression);
  const test = t.isConditional(node) ? node.test : t.isLogicalExpression(node) ? node.left : node;
  const flag = t.isUnaryExpression(test) ? test.argument : test;
  return t.isIdentifier(flag) || t.isLiteral(flag);
}

function usageOf(sites: Site[]): Usage {
  const usage: Usage = {
    properties: new Set(),
    constants: new Set(),
    idle: new Set(),
    variables: new Map(),
  };
  for (const site of sites) {
    const { node, key, parent } = site;
    const name = t.isUpdateExpression(parent?.node) ? undefined : nameReadAt(site);
    if (name) {
      const scope = scopeOf(site, name);
      usage.variables.set(scope, (usage.variables.get(scope) ?? new Set()).add(name));
    }
    if (t.isFunction(node) && isIdle(node.body)) {
      const named = [node, parent?.node].map((one) => one && 'id' in one && nameOf(one.id));
      for (const one of named) if (one) usage.idle.add(one);
    }
    let holder = key === 'key' ? parent : undefined;
    while (t.isObjectMember(holder?.node) || t.isObjectExpression(holder?.node))
      holder = holder.parent;
    if (t.isVariableDeclarator(holder?.node)) usage.constants.add(nameOf(node) ?? '');
    const isWrite = parent?.key === 'left' && t.isAssignmentExpression(parent.parent?.node);
    const isPattern = key === 'key' && t.isObjectPattern(parent?.parent?.node);
    if ((key === 'property' && !isWrite) || isPattern || key === 'imported') {
      usage.properties.add(nameOf(node) ?? '');
    }
  }
  return usage;
}

function declaredBy({ site: { node, scope, parent } }: Unit): string[] {
  if (t.isExportDefaultDeclaration(node)) return [];
  const isDeclared = t.isVariableDeclarator(node) || (t.isDeclaration(node) && 'id' in node);
  const isDefault = t.isExportDefaultDeclaration(parent?.node);
  const id = isDeclared && !scope.outer && 'id' in node && node.id;
  return [
    ...(id ? Object.keys(t.getBindingIdentifiers(id)) : []),
    ...(isDefault ? ['default'] : []),
  ];
}

function linkNameAt({ node, key, parent }: Site): (string | undefined)[] {
  if (t.isExportNamedDeclaration(node) && node.declaration) {
    return Object.keys(t.getOuterBindingIdentifiers(node.declaration));
  }
  if (t.isMemberExpression(node)) {
    const holder = t.isMemberExpression(node.object) ? node.object.property : node.object;
    return nameOf(holder) === 'exports' ? [nameOf(node.property)] : [];
  }
  const isLink =
    /^(imported|exported)$/.test(key) || (key === 'id' && /^TS/.test(`${parent?.node.type}`));
  return isLink ? [nameOf(node)] : [];
}

export function readSource(files: Map<string, Site[]>, build: Build): Source {
  const all = [...files.values()].flat();
  const usage = usageOf(all);
  const units = new Map(
    [...files].map(([file, sites]) => [file, unitsOf(sites, { build, usage })]),
  );
  const declared = new Map<string, Unit>();
  const exporters = new Map<string, string[]>();
  const imports = new Map<string, { from: string; name?: string }>();
  for (const [file, sites] of files) {
    for (const unit of units.get(file) ?? []) {
      for (const name of declaredBy(unit)) {
        declared.set(`${file}:${name}`, unit);
        if (!exporters.get(name)?.push(file)) exporters.set(name, [file]);
      }
    }
    for (const { node, parent } of sites) {
      if (!t.isImportDeclaration(parent?.node) || !('local' in node)) continue;
      const whole = t.isImportDefaultSpecifier(node) ? 'default' : undefined;
      const name = t.isImportSpecifier(node) ? nameOf(node.imported) : whole;
      imports.set(`${file}:${node.local.name}`, { from: parent.node.source.value, name });
    }
  }

  function resolve(file: string, read: string): Unit | undefined {
    const [local, property] = read.split('.');
    const link = imports.get(`${file}:${local}`);
    if (!link) return declared.get(`${file}:${read}`);
    const name = link.name ?? property ?? '';
    const stem = (of: string): string => of.replace(/(\/index)?\.[cm]?[jt]s$|\/$/, '');
    const target = stem(path.posix.join(file, '..', link.from));
    const owners = exporters.get(name) ?? [];
    // An alias or a file that exports again: a name that stands once can only be that one.
    const isOwn = /^[.#~]|^@\//.test(link.from) && name !== 'default' && owners.length === 1;
    const owner = owners.find((one) => stem(one) === target) ?? (isOwn && owners[0]);
    return declared.get(`${owner}:${name}`);
  }

  const live = new Map<Unit, string>();
  const uses = new Map<Unit, Unit[]>();
  const keeps = new Map<Unit | undefined, Unit[]>();
  const fileOf = new Map<Unit, string>();
  const link = (links: typeof keeps, from: Unit | undefined, to: Unit): unknown =>
    links.get(from)?.push(to) ?? links.set(from, [to]);
  for (const [file, ofFile] of units) {
    for (const unit of ofFile) {
      fileOf.set(unit, file);
      if (!unit.mayBeDropped && declaredBy(unit).length === 0) link(keeps, unit.parent, unit);
      for (const [read, isSure] of unit.reads) {
        const used = resolve(file, read);
        if (used) link(uses, unit, used);
        if (used && isSure && !used.mayBeDropped) link(keeps, unit, used);
      }
    }
  }
  const reached = new Set(keeps.get(undefined));
  for (const unit of reached) {
    live.set(unit, fileOf.get(unit) ?? '');
    for (const next of keeps.get(unit) ?? []) reached.add(next);
  }
  const dataKeys = [...files]
    .flatMap(([file, sites]) => (file.endsWith('.json') ? sites : []))
    .map(({ node, key }) => (key === 'key' ? nameOf(node) : undefined));
  const names = ['default', ...all.flatMap(linkNameAt), ...dataKeys];
  const linkNames = new Set(names.flatMap((name) => (name ? [`.${name}`] : [])));
  const tokens = new Set([...fileOf.keys()].flatMap((unit) => [...unit.tokens.keys()]));
  const variables = new Set([...usage.variables.values()].flatMap((names) => [...names]));
  return { live, uses, linkNames, tokens, variables };
}
