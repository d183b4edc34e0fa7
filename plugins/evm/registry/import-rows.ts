import { describeIssues, messageOf } from '../../../core/index.js';
import { findNetwork } from '../chain/find-network.js';
import { contractRecord, type ContractRecord } from './record.js';

const NEEDED = ['contractName', 'contractAddress', 'abi'];

function toRecord(row: unknown): ContractRecord {
  const fields = Object.fromEntries(
    Object.entries(row ?? {}).filter(([, value]) => value !== null),
  );
  const { name, chainId } = findNetwork(String(fields.networkName));
  const id = String(fields.id ?? `${chainId}:${String(fields.contractAddress)}`);
  const savedAt =
    typeof fields.savedAt === 'number' ? new Date(fields.savedAt).toISOString() : fields.savedAt;
  const candidate = {
    ...fields,
    id,
    savedAt,
    networkName: name,
    chainId,
    codeHash: undefined,
  };
  // An odd date or length is no reason to lose a contract.
  const odd = contractRecord.safeParse(candidate).error?.issues.map(({ path }) => path[0]) ?? [];
  const kept = Object.entries(candidate).filter(
    ([name]) => NEEDED.includes(name) || !odd.includes(name),
  );
  const { data, error } = contractRecord.safeParse(Object.fromEntries(kept));
  if (error) throw new Error(describeIssues(error, candidate));
  return data;
}

/** The rows of a contracts.storage.json. One bad row does not cost the others. */
export function importRows(rows: readonly unknown[]): {
  imported: ContractRecord[];
  problems: string[];
} {
  const imported: ContractRecord[] = [];
  const problems: string[] = [];
  for (const [index, row] of rows.entries()) {
    try {
      imported.push(toRecord(row));
    } catch (error) {
      problems.push(`row ${index + 1} was not imported. ${messageOf(error)}`);
    }
  }
  return { imported, problems };
}
