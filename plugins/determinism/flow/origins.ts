import type { Node } from '@babel/types';
import { placeOf, type Place } from '../project/project.js';
import type { Hazard } from '../rule.js';
import type { Catalogue, Entry } from './catalogue.js';
import { CLEAN, Fate, type Origin, type Taint } from './domain/taint.js';
import type { VolatileSql } from './sql/scan.js';

/** Every source met so far, and what became of it. */
export class Origins {
  readonly all: Origin[] = [];
  /** Set while code that no consensus round runs is swept for sources. */
  isSweeping = false;
  private unused = 0;
  private readonly taints = new Map<string, Taint>();

  constructor(private readonly catalogue: Catalogue) {}

  /** False while a harmless destination could tell nothing new. */
  get hasUnused(): boolean {
    return this.unused > 0;
  }

  /** The taint of a source. One place in the code is one origin, however often it runs. */
  at(place: Place, name: string, { rule, source }: Entry, sql?: VolatileSql): Taint {
    const key = `${place.line}:${place.column} ${rule.id} ${!sql} ${!source.strict} ${place.file}`;
    let taint = this.taints.get(key);
    if (!taint) {
      const fate = this.isSweeping ? Fate.Harmless : Fate.Unused;
      const id = this.all.length;
      const origin = { id, place, name, rule, source, sql, fate, ending: undefined };
      this.all.push(origin);
      if (fate === Fate.Unused && !source.strict) this.unused++;
      taint = source.strict ? CLEAN : [{ origin, last: undefined }];
      this.taints.set(key, taint);
    }
    return taint;
  }

  hazard(hazard: Hazard, node: Node, name: string): Taint {
    const entry = this.catalogue.hazard(hazard);
    return entry ? this.at(placeOf(node), name, entry) : CLEAN;
  }

  /** Records where values went. `note` completes the sentence "It …". */
  settle(taint: Taint, fate: Fate, node: Node, note: string): void {
    if (this.isSweeping) return;
    for (const { origin, last } of taint) {
      if (origin.fate >= fate || (origin.sql && fate > Fate.Harmless)) continue;
      if (origin.fate === Fate.Unused) this.unused--;
      origin.fate = fate;
      origin.ending = { node, note, previous: last };
    }
  }
}
