/** Runs `work` with a signal that aborts with `signal`, after `ms` with `late`, and when it ends. */
export async function withDeadline<T>(
  { signal, ms, late }: { signal: AbortSignal; ms: number; late: Error },
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  const stop = new AbortController();
  const cancel = (): void => stop.abort(signal.reason);
  const timer = setTimeout(() => stop.abort(late), ms);
  signal.addEventListener('abort', cancel, { once: true });
  try {
    return await work(stop.signal);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', cancel);
    stop.abort();
  }
}
