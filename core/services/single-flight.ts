interface Flight {
  result: Promise<unknown>;
  controller: AbortController;
  waiting: number;
}

/** Runs one piece of work per key at a time, for any number of callers. */
export class SingleFlight {
  private readonly flights = new Map<string, Flight>();

  async join<T>(
    key: string,
    signal: AbortSignal | undefined,
    work: (signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    signal?.throwIfAborted();
    const flight = this.flights.get(key) ?? this.start(key, work);
    flight.waiting++;
    return new Promise<T>((resolve, reject) => {
      const leave = (): void => {
        reject(signal?.reason);
        if (--flight.waiting > 0) return;
        this.end(key, flight);
        flight.controller.abort(signal?.reason);
      };
      signal?.addEventListener('abort', leave, { once: true });
      (flight.result as Promise<T>)
        .finally(() => signal?.removeEventListener('abort', leave))
        .then(resolve, reject);
    });
  }

  private start(key: string, work: (signal: AbortSignal) => Promise<unknown>): Flight {
    const controller = new AbortController();
    const result = work(controller.signal).finally(() => this.end(key, flight));
    const flight: Flight = { result, controller, waiting: 0 };
    this.flights.set(key, flight);
    return flight;
  }

  private end(key: string, flight: Flight): void {
    if (this.flights.get(key) === flight) this.flights.delete(key);
  }
}
