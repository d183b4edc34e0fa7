import type {
  ContractDefinition,
  FunctionDefinition,
  ModifierDefinition,
  SourceUnit,
} from 'solidity-ast';
import type { StructDefinition, TypeName, VariableDeclaration } from 'solidity-ast';
import type { Parsed } from './parse.js';
import { descendants, nameOfType, shortName, type AnyNode } from './syntax.js';

export type Callable = FunctionDefinition | ModifierDefinition;
type Member = ContractDefinition['nodes'][number] | SourceUnit['nodes'][number];

export const isCallable = (node: Member): node is Callable =>
  node.nodeType === 'FunctionDefinition' || node.nodeType === 'ModifierDefinition';

/** The definitions of a source and its imports, found by name. */
export class Program {
  /** Those of the audited source itself. */
  readonly contracts: ContractDefinition[];
  private readonly topLevel: Member[];
  private readonly contractsByName = new Map<string, ContractDefinition>();
  private readonly structs = new Map<string, StructDefinition>();
  private readonly valueTypes = new Set<string>();
  private readonly owners = new Map<Member, ContractDefinition>();
  private readonly lineages = new Map<ContractDefinition, ContractDefinition[]>();
  private readonly ownNodes: Set<AnyNode>;

  constructor({ unit, imported }: Parsed) {
    this.ownNodes = new Set(descendants(unit));
    this.contracts = unit.nodes.filter((node) => node.nodeType === 'ContractDefinition');
    // The source comes last, so that its names win.
    this.topLevel = [...imported, unit].flatMap(({ nodes }) => nodes);
    for (const node of this.topLevel) this.index(node);
    for (const node of unit.nodes) {
      for (const { foreign, local } of node.nodeType === 'ImportDirective'
        ? node.symbolAliases
        : []) {
        const contract = this.contractsByName.get(foreign.name);
        if (local && contract) this.contractsByName.set(local, contract);
      }
    }
  }

  private index(node: Member): void {
    if (node.nodeType === 'StructDefinition') this.structs.set(node.name, node);
    if (node.nodeType === 'EnumDefinition' || node.nodeType === 'UserDefinedValueTypeDefinition')
      this.valueTypes.add(node.name);
    if (node.nodeType !== 'ContractDefinition') return;
    this.contractsByName.set(node.name, node);
    for (const member of node.nodes) {
      this.owners.set(member, node);
      this.index(member);
    }
  }

  isOwn(node: AnyNode): boolean {
    return this.ownNodes.has(node);
  }

  ownerOf(member: Member): ContractDefinition | undefined {
    return this.owners.get(member);
  }

  contractNamed(name?: string): ContractDefinition | undefined {
    return this.contractsByName.get(shortName(name));
  }

  structNamed(name: string): StructDefinition | undefined {
    return this.structs.get(shortName(name));
  }

  /** A name that is defined nowhere at hand is taken for an interface. */
  isContractType(type?: TypeName | null): boolean {
    const name = nameOfType(type);
    if (type?.nodeType !== 'UserDefinedTypeName' || name.includes('.')) return false;
    return (
      this.contractsByName.has(name) || (!this.structs.has(name) && !this.valueTypes.has(name))
    );
  }

  /** The contract and its bases, most derived first. */
  lineageOf(contract: ContractDefinition): ContractDefinition[] {
    const known = this.lineages.get(contract);
    if (known) return known;
    const baseFirst = new Set<ContractDefinition>();
    const entered = new Set<ContractDefinition>();
    const visit = (current?: ContractDefinition): void => {
      if (!current || entered.has(current)) return;
      entered.add(current);
      for (const { baseName } of current.baseContracts) visit(this.contractNamed(baseName.name));
      baseFirst.add(current);
    };
    visit(contract);
    const lineage = [...baseFirst].reverse();
    this.lineages.set(contract, lineage);
    return lineage;
  }

  /** What `name` may mean inside these contracts, nearest first. */
  membersNamed(
    name: string,
    contracts: readonly ContractDefinition[],
  ): (Callable | VariableDeclaration)[] {
    return [...contracts.flatMap(({ nodes }): Member[] => nodes), ...this.topLevel]
      .filter((node) => isCallable(node) || node.nodeType === 'VariableDeclaration')
      .filter((node) => node.name === name);
  }

  /** The function or getter that a call on a value of this contract type reaches. */
  declarationIn(
    type: TypeName | null | undefined,
    name: string,
  ): Callable | VariableDeclaration | undefined {
    const contract = this.contractNamed(nameOfType(type));
    return (
      contract &&
      this.membersNamed(name, this.lineageOf(contract)).find((member) => this.owners.has(member))
    );
  }

  /** The libraries that `using` attaches inside these contracts. */
  librariesUsedIn(contracts: readonly ContractDefinition[]): ContractDefinition[] {
    return [...contracts.flatMap(({ nodes }): Member[] => nodes), ...this.topLevel]
      .filter((node) => node.nodeType === 'UsingForDirective')
      .flatMap(({ libraryName }) => this.contractNamed(libraryName?.name) ?? []);
  }
}
