import type { Json, SourceFile, Subject, ToolCall } from '../protocol.js';

const MAX_SUBJECTS = 50;

type Files = Record<string, string>;

/** A subject with its code, as the arguments that give it to a tool. */
export interface Held extends Subject {
  code: Partial<SourceFile> & { files?: Files; entry?: unknown };
}

type Made = Omit<Held, 'shownAt'>;

const text = (value: unknown): string | undefined =>
  typeof value === 'string' && value ? value : undefined;

const isFiles = (value: unknown): value is Files =>
  typeof value === 'object' &&
  !Array.isArray(value) &&
  Object.values(value ?? {}).some((each) => typeof each === 'string');

const isSameCode = (a: Held['code'], b: Held['code']): boolean =>
  JSON.stringify([a.source, a.files]) === JSON.stringify([b.source, b.files]);

function solidity(source: string, given: string | undefined): Made {
  const declared = [...source.matchAll(/\b(?:contract|library)\s+(\w+)(?=\s*\{|\s+is\b)/g)];
  const names = declared.map(([, name]) => String(name));
  const label = given ?? `${names.at(-1) ?? 'Contract'}.sol`;
  names.push(label, label.replace(/\.sol$/i, ''));
  return { kind: 'solidity', label, names, code: { source, fileName: label } };
}

const project = (label: string, code: Held['code'], names: unknown[] = []): Made => ({
  kind: 'project',
  label,
  names: [label, ...names.flatMap((name) => text(name) ?? [])],
  code,
});

function deployed({ contractName, contractAddress, networkName, functions }: Json): Made[] {
  const label = text(contractName) ?? text(contractAddress);
  const place = contractAddress ? { contractAddress, networkName } : { contractName };
  const names = (functions as Json[] | undefined)?.map(({ name }) => String(name).toLowerCase());
  return label
    ? [{ kind: 'deployed', label, names: [label], place, functions: names, code: {} }]
    : [];
}

/** What a conversation has shown, oldest first, so that a name and "it" each mean one thing. */
export class Subjects {
  private held: Held[] = [];
  private turn = 0;
  private pastes = 0;

  startTurn(): void {
    this.turn++;
  }

  list(): Subject[] {
    return this.held.map((each) => ({ ...each, isFresh: each.shownAt === this.turn }));
  }

  /** The one with that label, or with no label the latest of its kind. */
  find(kind: Subject['kind'] | undefined, label?: string): Held | undefined {
    return this.held.findLast(
      (each) =>
        (kind ? each.kind === kind : each.kind !== 'deployed') &&
        (label ?? each.label) === each.label,
    );
  }

  paste({ source, isSolidity }: { source: string; isSolidity: boolean }): void {
    if (isSolidity) return void this.show(solidity(source, undefined));
    const label = ++this.pastes > 1 ? `pasted code ${this.pastes}` : 'pasted code';
    this.show(project(label, { source }));
  }

  /** Notes the code that a call is given, and gives its label. */
  noteInput({ args, subject }: ToolCall, kind: Subject['kind'] | undefined): string | undefined {
    const code = {
      source: text(args.source),
      files: args.files as Files | undefined,
      entry: args.entry,
    };
    if (!kind || (!code.source && !code.files)) return undefined;
    const label = subject ?? text(args.fileName);
    const matches = this.held.filter((each) => each.kind === kind && isSameCode(each.code, code));
    const known =
      matches.findLast((each) => each.label === label) ?? matches.at(-1) ?? this.pastedAs(code);
    if (known) return this.show(known);
    if (kind === 'solidity') return this.show(solidity(code.source ?? '', label));
    return this.show(
      project(
        label ??
          Object.keys(code.files ?? { 'the given code': '' })
            .slice(0, 3)
            .join(', '),
        code,
      ),
    );
  }

  /** Notes the code or the contracts that a result shows. */
  noteOutput(call: ToolCall, output: Json): void {
    const { source, fileName, files, contract, contracts, candidates } = output;
    if (text(source) && text(fileName)) this.show(solidity(String(source), String(fileName)));
    if (isFiles(files)) this.show(this.projectIn(files, call, output));
    const listed = 'count' in output ? contracts : (candidates ?? (contract && [contract]));
    const contractName = output.contractName ?? call.args.contractName;
    const called = call.args.source ? [] : [{ ...call.args, contractName }];
    const shown = Array.isArray(listed) ? (listed as Json[]) : called;
    for (const each of shown.flatMap(deployed)) this.show(each);
  }

  /** A tool that is given a project hands back only the files that it changed. */
  private projectIn(files: Files, call: ToolCall, output: Json): Made {
    const { subject } = call;
    const { name = call.name.replace(/^generate_/, ''), template, entry } = output;
    const given = subject === undefined ? undefined : this.find('project', subject);
    if (given) {
      const code = { files: { ...given.code.files, ...files }, entry: given.code.entry };
      const label = `${given.label.replace(/, fixed$/, '')}, fixed`;
      return { ...project(label, code, [...given.names, 'fixed']), template: given.template };
    }
    const label = `${String(name)}${text(template) ? ` (${String(template)})` : ''}`;
    return { ...project(label, { files, entry }, [name, template]), template: text(template) };
  }

  private pastedAs({ files }: Held['code']): Held | undefined {
    const [only, ...others] = Object.values(files ?? {});
    return this.held.findLast(({ code }) => only && others.length === 0 && code.source === only);
  }

  /** A new version of a file or a project takes the place of the old. */
  show(made: Made): string {
    const isSame = ({ kind, label, place }: Held): boolean =>
      kind === made.kind &&
      label === made.label &&
      (!place?.contractAddress ||
        !made.place?.contractAddress ||
        place.contractAddress === made.place.contractAddress);
    const functions = made.functions ?? this.held.find(isSame)?.functions;
    this.held = [
      ...this.held.filter((each) => !isSame(each)),
      { ...made, functions, shownAt: this.turn },
    ].slice(-MAX_SUBJECTS);
    return made.label;
  }
}
