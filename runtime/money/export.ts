// Reads the whole of the books from a running contract, in the form that `import.json` takes.
import type { Json } from '../contract.js';
import type { Exported } from '../storage/document.js';

const MAX_READINGS = 5;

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

/** Ledgers close between pages, so it reads until two readings are alike. */
export async function exportBooks(read: Read): Promise<Exported> {
  const contentOf = ({ state, store }: Exported): string => JSON.stringify([state, store]);
  let last = await readOnce(read);
  for (let count = 1; count < MAX_READINGS; count++) {
    const next = await readOnce(read);
    if (contentOf(next) === contentOf(last)) return next;
    last = next;
  }
  throw new Error('The books kept changing while they were read. Send "pause", and try again.');
}
