// Reads the whole of the books from a running contract, in the form that `import.json` takes.
import type { Json } from '../contract.js';
import type { Exported } from '../storage/document.js';

const MAX_EXTRA_READINGS = 3;

type Read = (request: Json) => Promise<Json>;

async function readOnce(read: Read): Promise<Exported> {
  const page = async (fields: Json): Promise<Json> => {
    const reply = await read({ cmd: 'export', ...fields });
    if (reply.ok !== true) throw new Error(`The contract refused: ${String(reply.error)}`);
    return reply;
  };
  const { ledger, state, collections } = await page({});
  const store: [string, Json][] = [];
  for (const collection of (collections as string[]).toSorted()) {
    const rows: [string, unknown][] = [];
    let after: unknown;
    do {
      const reply = await page({ collection, after });
      rows.push(...(reply.rows as [string, unknown][]));
      after = reply.next;
    } while (after !== undefined);
    store.push([collection, Object.fromEntries(rows)]);
  }
  return { ledger, state, store: Object.fromEntries(store) } as Exported;
}

/**
 * Takes one `read` for each node. Ledgers close between pages and a node can lie, so it goes round
 * them until all have given the same, and at least twice.
 */
export async function exportBooks(reads: Read[]): Promise<Exported> {
  const needed = Math.max(2, reads.length);
  let [last, alike] = ['', 0];
  for (let count = 0; count < needed + MAX_EXTRA_READINGS; count++) {
    const books = await readOnce(reads[count % reads.length] as Read);
    const content = JSON.stringify([books.state, books.store]);
    [last, alike] = [content, content === last ? alike + 1 : 1];
    if (alike === needed) return books;
  }
  throw new Error('The books kept changing, or the nodes differ. Send "pause", and try again.');
}
