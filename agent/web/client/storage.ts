const VERSION = 1;

export interface Stored<Value> {
  read(): Value;
  write(value: Value): void;
}

/** A value in localStorage. Where the browser refuses storage, it lasts until the page closes. */
export function stored<Value>(name: string, initial: Value): Stored<Value> {
  const key = `evernode-chat.${name}`;
  let latest = initial;
  let isSaved = true;
  return {
    read() {
      try {
        const record = JSON.parse(localStorage.getItem(key) ?? '{}') as Record<string, unknown>;
        return isSaved && record.version === VERSION ? (record.value as Value) : latest;
      } catch {
        return latest;
      }
    },
    write(value) {
      latest = value;
      try {
        localStorage.setItem(key, JSON.stringify({ version: VERSION, value }));
        isSaved = true;
      } catch {
        isSaved = false;
      }
    },
  };
}
