import type { Flips } from './flips.js';
import type { Newness } from './novelty.js';
import type { Event, Observation } from './observation.js';
import type { Values } from './values.js';

/** A run, with what is known about its place among all runs. */
export interface Lesson {
  seen: Observation;
  flips: Flips;
  newness: Newness;
  /** The events that led up to a refusal. */
  decisive: ReadonlySet<Event>;
  /** The events that an empty ledger has too, such as checks of settings. No command owns them. */
  background: ReadonlySet<Event>;
  /** Set if no message of its kind got as far. What failed on a lesser one may work on this. */
  record?: number;
}

/** How far a search has come. */
export interface Knowledge {
  runs: number;
  /** By kind, the depth of the refused message that got furthest. */
  depths: Map<string, number>;
  /** Whether any input has changed the state. */
  hasAccepted: boolean;
  hasCommands: boolean;
  /** Whether one was chosen by a comparison in the project's own code. */
  hasComparedCommands: boolean;
}

/** Whether a field was held against words of the source, and was none of them. */
export function offersWords({ type, holds, b }: Event, values: Values): boolean {
  const options = type === 'key' || type === 'equal' ? [b].flat() : [];
  return !holds && options.some((option) => values.isSpelledOut(option));
}
