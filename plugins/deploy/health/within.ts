/** The first of these to settle, or undefined once the time is up. */
export async function within<T>(ms: number, ...work: Promise<T>[]): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const timeUp = new Promise<undefined>((resolve) => (timer = setTimeout(resolve, ms, undefined)));
  try {
    return await Promise.race([...work, timeUp]);
  } finally {
    clearTimeout(timer);
  }
}
