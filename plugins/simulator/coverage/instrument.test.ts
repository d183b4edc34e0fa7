import { createRequire } from 'node:module';
import { runInNewContext } from 'node:vm';
import { parse } from '@babel/parser';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { readAsset } from '../runtime/boot-script.js';
import { addCounters } from './counters.js';
import { applyInsertions, originalColumn, Rewrite } from './rewrite.js';
import { Watches } from './watches.js';

function rewritten(source) {
  const rewrite = new Rewrite();
  let site = 0;
  const watches = new Watches(rewrite, 'probe', () => site++);
  rewrite.walk(parse(source).program, (node, parent) => {
    addCounters(node, rewrite, () => 'probe.hit()');
    watches.add(node, parent);
  });
  const insertions = rewrite.finish();
  return { code: applyInsertions(source, insertions), insertions };
}

const SETUP = `var log = [], n = 0, s = 'a b', none, list = [1, 2], map = new Map([['a', 1]]);
var o = { a: { b: 1 }, get seen() { log.push('get'); return n++; }, self() { return this === o; }, C: class {} };`;
const WATCHER = `var module = {}; ${readAsset('node', 'watch.js')};
var probe = Object.assign(new module.exports.Watcher([]), { hit() {} });`;

function evaluate(code) {
  const guarded = `${SETUP} try {\n${code}\n} catch (error) { log.push(error.name); }
    JSON.stringify([log, n], (_, value) => value === undefined ? 'undefined' : value)`;
  return runInNewContext(`${WATCHER}${guarded}`, {
    Buffer,
    require: createRequire(import.meta.url),
  });
}

test.each([
  'log.push(o.self(), o["self"](), o?.self(), o.self?.(), (o.self)())',
  'log.push(none?.a.b, none?.[n++].c, none?.a.includes(n++), o?.a.b, (o?.a).b)',
  'log.push(new o.C() instanceof o.C, typeof undeclared, typeof o.seen)',
  'if (n) log.push(1)\nelse log.push(2)\n;[3].forEach((x) => log.push(x))\nn\n++n',
  'outer: for (const x of list) for (;;) if (x === 1) continue outer; else break outer; log.push(n)',
  'do n++; while (n < 3) log.push(n)',
  'switch (n++, o.seen) { case o.seen: log.push(1); case 1: log.push(2); default: log.push(3) }',
  'const f = ({ a, b = 2, c: { d } = {}, ...rest }) => ({ a, b, d, rest }); log.push(f({ e: 1 }))',
  'let a; ({ a, b: o.x } = { b: 1 }); log.push(a, o.x, delete o.a.b, o.a, o.n ??= 3, o.n++)',
  'class A { #p = 1; static s = o.a\n has(x) { return #p in x && x.#p } }\nclass B extends A { m() { return super.has(this) } } log.push(new B().m())',
  'const all = /a/g; log.push(all.test(s), all.lastIndex, all.test(s), s.split(/ /), map.get("a"))',
  'function f() { return"x".length } log.push(f(), (n++, 1) === (n++, 1), `${o.a.b}${list[0]}`)',
  'log.push({ valueOf: () => n++ } < 1, "a" in o, Object.hasOwn(...[o, "a"]), 1n < 2)',
  'try { none.a } catch { log.push(1) } try { throw 2 } catch (e) { var e = 3; log.push(e) }',
  'none.a',
])('instrumented code does what it did: %s', (source) => {
  const { code } = rewritten(source);
  expect(code).not.toBe(source);
  expect(evaluate(code)).toBe(evaluate(source));
  expect(code.split('\n')).toHaveLength(source.split('\n').length);
});

const { expression } = fc.letrec((tie) => {
  const inner = tie('expression');
  const forms = [
    ...[
      '(A)===(B)',
      '(A)<(B)',
      '(A)&&(B)',
      '(A)??(B)',
      '(A)?(B):n',
      '(A,B)',
      '(A)[B]',
      '(A)?.[B].a',
    ],
    ...[
      '(A).a',
      '(A)?.a.b',
      '(A).includes(B)',
      '(A)?.has?.(B)',
      'typeof(A)',
      '(A)in(B)',
      '(A)%(B)',
      'Number(A)',
    ],
    ...['(({a,b=B})=>a??b)(A)', '(()=>{if(A)return B})()'],
  ];
  const compound = fc
    .tuple(fc.constantFrom(...forms), inner, inner)
    .map(([form, a, b]) => form.replace(/\b[AB]\b/g, (name) => (name === 'A' ? a : b)));
  const leaf = fc.constantFrom('o', 'o.seen', 'n++', 's', 'none', 'list', 'map', '"a"', 'null');
  return { expression: fc.oneof({ maxDepth: 4, depthSize: 'max' }, leaf, compound, compound) };
});

test('any expression keeps its value, its errors and the order of its effects', () => {
  const batches = fc.array(expression, { minLength: 10, maxLength: 10 });
  const property = fc.property(batches, (texts) => {
    const source = texts
      .map((text) => `try { log.push(${text}) } catch (e) { log.push(e.name) }`)
      .join('\n');
    expect(evaluate(rewritten(source).code)).toBe(evaluate(source));
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('a column of instrumented code leads back to the same word', () => {
  const source = 'if (a.b === c[d]) first(); else x = y ? second() : third.list.includes(fourth);';
  const { code, insertions } = rewritten(source);
  for (const word of ['first', 'second', 'third', 'fourth'])
    expect(originalColumn(insertions, 1, code.indexOf(word) + 1)).toBe(source.indexOf(word) + 1);
});
