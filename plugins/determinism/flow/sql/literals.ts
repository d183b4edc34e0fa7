import type { StringLiteral, TemplateLiteral } from '@babel/types';
import { placeOf, type Place } from '../../project/project.js';
import { CLEAN, unionAll, type Taint } from '../domain/taint.js';
import { HOLE } from '../domain/value.js';
import type { Machine } from '../machine.js';
import { mayBeVolatile, scanSql } from './scan.js';

type Literal = StringLiteral | TemplateLiteral;

// Shorter than `random()`.
const MIN_LENGTH = 8;

function advanced(start: Place, text: string): Place {
  const lines = text.split('\n');
  const column = (lines.length > 1 ? 1 : start.column) + (lines.at(-1)?.length ?? 0);
  return { file: start.file, line: start.line + lines.length - 1, column };
}

/**
 * Marks the volatile parts of a text that is written as `raw` at `start`. A mark is no source
 * until a database runs the text.
 */
export function markSql(
  m: Machine,
  start: Place,
  node: Literal | undefined,
  raw: string,
  text = raw,
): Taint {
  let place = start;
  let offset = 0;
  const marks = scanSql(text).map((sql) => {
    const entry = m.catalogue.hazard(sql.hazard);
    place = advanced(place, raw.slice(offset, sql.offset));
    offset = sql.offset;
    return entry ? m.origins.at(place, node, sql.name, entry, sql) : CLEAN;
  });
  return unionAll(marks);
}

/** The text of a literal, with each character where it stands in the source. */
function laidOut(node: Literal, raw: string): string {
  let text = ' ';
  if (node.type === 'StringLiteral') text += raw.slice(1, -1);
  for (const { start, value } of node.type === 'TemplateLiteral' ? node.quasis : []) {
    text = text.padEnd((start ?? 0) - (node.start ?? 0), HOLE) + value.raw;
  }
  return text.replace(/\\([^])/g, (_, escaped) => ` ${escaped === 'n' ? '\n' : escaped}`);
}

export function taintOfSqlText(m: Machine, node: Literal): Taint {
  if ((node.end ?? 0) - (node.start ?? 0) < MIN_LENGTH) return CLEAN;
  const mayHoldSql =
    node.type === 'StringLiteral'
      ? mayBeVolatile(node.value)
      : node.quasis.some(({ value }) => mayBeVolatile(value.raw));
  if (!mayHoldSql) return CLEAN;
  let taint = m.schema.literals.get(node);
  if (!taint) {
    const raw = m.project.textOf(node);
    taint = markSql(m, placeOf(node), node, raw, laidOut(node, raw));
    m.schema.literals.set(node, taint);
  }
  return taint;
}
