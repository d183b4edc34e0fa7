// What dev needs of the record that the runtime's launcher keeps.

export const RECORD = 'release/record.json';

interface LauncherRecord {
  running?: { policy: unknown };
  shipped?: [name: string, hash: string][];
}

export function launcherRecordIn(content: Buffer | undefined): LauncherRecord | undefined {
  try {
    const record = JSON.parse(String(content)) as LauncherRecord;
    return Array.isArray(record.shipped) ? record : undefined;
  } catch {
    return undefined;
  }
}
