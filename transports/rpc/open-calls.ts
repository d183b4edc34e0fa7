import type { ToolError } from '../../core/errors.js';
import type { Call } from '../../core/registry/call.js';

/** The calls that a cancellation may name. Several may share a key, as ids are the client's choice. */
export class OpenCalls<Key> {
  private readonly keys = new Map<Call, Key>();

  /** Returns the function that forgets the call. */
  add(key: Key, call: Call): () => void {
    this.keys.set(call, key);
    return () => this.keys.delete(call);
  }

  /** With two calls under the key there is no telling which is meant, so both go on. */
  stopIfOnly(key: Key): void {
    const named = [...this.keys].filter(([, each]) => each === key);
    if (named.length === 1) named[0]?.[0].stop();
  }

  stopAll(reason?: ToolError): void {
    for (const call of this.keys.keys()) call.stop(reason);
  }
}
