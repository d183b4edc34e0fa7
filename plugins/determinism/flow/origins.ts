import type { Node } from '@babel/types';
import { placeOf, type Place } from '../project/project.js';
import type { Hazard } from '../rule.js';
import type { Catalogue, Entry } from './catalogue.js';
import { CLEAN, Fate, withStep, type Origin, type Taint } from './domain/taint.js';
import type { Packages } from './language/packages.js';
import type { VolatileSql } from './sql/scan.js';

// Following a source past its first sink costs time, and is of use only while there are few.
const MAX_FOLLOWED = 24;
const MAX_OTHER_SINKS = 9;

function noteSink(origin: Origin, node: Node, note: string): void {
  if (origin.isClosed || origin.ending?.node === node) return;
  const others = (origin.others ??= []);
  if (!others.some((step) => step.node === node)) others.push({ node, note, previous: undefined });
  origin.isClosed = others.length >= MAX_OTHER_SINKS;
}

/** Every source met so far, and what became of it. */
export class Origins {
  readonly all: Origin[] = [];
  /** Set while code that no consensus round runs is swept for sources. */
  isSweeping = false;
  private unused = 0;
  private diverging = 0;
  private readonly taints = new Map<string, Taint>();

  constructor(
    private readonly catalogue: Catalogue,
    private readonly packages: Packages,
  ) {}

  /** False while a harmless destination could tell nothing new. */
  get hasUnused(): boolean {
    return this.unused > 0;
  }

  /** The taint of a source. One place in the code is one origin, however often it runs. */
  at(place: Place, node: Node | undefined, name: string, entry: Entry, sql?: VolatileSql): Taint {
    const entrance = this.packages.entranceTo(node);
    if (entrance && node) {
      const taint = this.at(
        placeOf(entrance.node),
        undefined,
        `${name}, in the package ${entrance.name},`,
        entry,
        sql,
      );
      for (const { origin } of taint) origin.isInPackage = true;
      return withStep(taint, node, 'inside the package');
    }
    const { rule, source } = entry;
    const key = `${place.line}:${place.column} ${rule.id} ${!sql} ${!source.strict} ${place.file}`;
    let taint = this.taints.get(key);
    if (!taint) {
      const fate = this.isSweeping ? Fate.Harmless : Fate.Unused;
      const id = this.all.length;
      const origin = {
        id,
        place,
        node,
        name,
        rule,
        source,
        sql,
        fate,
        ending: undefined,
        others: undefined,
        isClosed: false,
        isInPackage: false,
        cause: undefined,
      };
      this.all.push(origin);
      if (fate === Fate.Unused && !source.strict) this.unused++;
      taint = source.strict ? CLEAN : [{ origin, last: undefined }];
      this.taints.set(key, taint);
    }
    return taint;
  }

  hazard(hazard: Hazard, node: Node, name: string, cause?: unknown): Taint {
    const entry = this.catalogue.hazard(hazard);
    const taint = entry ? this.at(placeOf(node), node, name, entry) : CLEAN;
    for (const { origin } of taint) origin.cause ??= cause;
    return taint;
  }

  /** Records where values went. `note` completes the sentence "It …". */
  settle(taint: Taint, fate: Fate, node: Node, note: string): void {
    if (this.isSweeping) return;
    for (const { origin, last } of taint) {
      if (origin.fate === Fate.Diverges && fate === Fate.Diverges) noteSink(origin, node, note);
      if (origin.fate >= fate || (origin.sql && fate > Fate.Harmless)) continue;
      if (origin.fate === Fate.Unused) this.unused--;
      origin.fate = fate;
      origin.ending = { node, note, previous: last };
      if (fate === Fate.Diverges) origin.isClosed = ++this.diverging > MAX_FOLLOWED;
    }
  }
}
