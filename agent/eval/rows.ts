import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { decodeText, KernelError, z } from '../../core/index.js';

const label = z
  .union([z.string(), z.number(), z.boolean(), z.null()])
  .transform((value) => String(value).trim());
const common = { row: z.coerce.number().int(), Query: label };

const rowSchema = z.union([
  z.object({ ...common, Conversation_id: label, 'Expected Action': label }),
  z.object({ ...common, 'Expected Output': label }),
]);

export interface ActionRow {
  row: number;
  query: string;
  conversation: string;
  actions: string[];
}

export interface RelevanceRow {
  row: number;
  query: string;
  isRelevant: boolean;
}

export interface Rows {
  action: ActionRow[];
  relevance: RelevanceRow[];
}

function parseLine(line: string, place: string): z.output<typeof rowSchema> {
  try {
    return rowSchema.parse(JSON.parse(line));
  } catch {
    throw new KernelError('INVALID_FILE', `${place} is not a labelled query.`, {
      hint: 'A line is JSON with row and Query, and either Expected Output, or Conversation_id and Expected Action.',
    });
  }
}

/** The rows of every .jsonl file in a folder, in row order. */
export async function readRows(folder: string): Promise<Rows> {
  const names = (await readdir(folder).catch(() => [])).filter((name) => /\.jsonl$/i.test(name));
  if (names.length === 0)
    throw new KernelError('NOT_FOUND', `${folder} is not a folder with a .jsonl file.`);
  const rows: Rows = { action: [], relevance: [] };
  for (const name of names) {
    const lines = decodeText(await readFile(path.join(folder, name)), name).split(/\r\n?|\n/);
    for (const [index, line] of lines.entries()) {
      if (!line.trim()) continue;
      const parsed = parseLine(line, `${name} line ${index + 1}`);
      const shared = { row: parsed.row, query: parsed.Query };
      if ('Expected Output' in parsed) {
        rows.relevance.push({ ...shared, isRelevant: /^true$/i.test(parsed['Expected Output']) });
      } else {
        const actions = parsed['Expected Action']
          .split(/\s*\/\s*/)
          .filter((each) => !/^(null)?$/i.test(each));
        rows.action.push({ ...shared, conversation: parsed.Conversation_id, actions });
      }
    }
  }
  for (const list of [rows.action, rows.relevance]) list.sort((a, b) => a.row - b.row);
  return rows;
}
