import { testFlows } from '../test-support/verdicts.js';

const CLOCK = 'high wall-clock-time';

testFlows('variables and destructuring', CLOCK, {
  diverges: {
    'a chain of assignments': 'let a, b; a = b = Date.now(); save(a);',
    'a compound assignment': 'let n = 1; n += Date.now(); save(n);',
    'a logical assignment': 'let n; n ??= Date.now(); save(n);',
    'a hoisted var': 'function f() { return t; } var t = Date.now(); save(f());',
    'a nested pattern': 'const { a: { b: [c] } } = { a: { b: [Date.now()] } }; save(c);',
    'a rest property': 'const { a, ...rest } = { a: 1, t: Date.now() }; save(rest);',
    'a default in a pattern': 'const { at = Date.now() } = msg; save(at);',
    'a swap': 'let a = Date.now(), b = 1; [a, b] = [b, a]; save(b);',
    'a value that moves on in each pass':
      'let a = 0, b = 0, c = 0; for (const x of msg.items) { a = b; b = c; c = Date.now(); } save(a);',
    'a value that moves on through new objects':
      'let a = {}, b = {}, c = {}; for (const x of msg.items) { a = { v: b.v }; b = { v: c.v }; c = { v: Date.now() }; } save(a);',
    'one of very many objects': `const all = []; ${'all.push({ t: 0 }); '.repeat(30)} const last = { t: 0 }; all.push(last); last.t = Date.now(); save(all);`,
    'a global property': 'globalThis.started = Date.now(); save(started);',
    'an undeclared variable': 'started = Date.now(); save(global.started);',
    'a tagged template':
      'const tag = (parts, ...values) => values.join(); save(tag`a${Date.now()}`);',
    'String.raw': 'save(String.raw`a${Date.now()}`);',
  },
  agrees: {
    'an overwritten variable': 'let t = Date.now(); console.log(t); t = ctx.timestamp; save(t);',
    'a variable that is set after its use': 'let t = 0; save(t); t = Date.now(); console.log(t);',
    'the other element of a pair': 'const [t, n] = [Date.now(), 1]; console.log(t); save(n);',
    'a property left out of the rest':
      'const { t, ...rest } = { a: 1, t: Date.now() }; save(rest);',
    'a comma': 'save((Date.now(), 1));',
    'the object that a loop started from':
      'const start = { t: 0 }; let last = start; for (const x of msg.items) { console.log(last); last = { t: Date.now() }; } save(start);',
    'a block of its own': 'const t = 1; { const t = Date.now(); console.log(t); } save(t);',
  },
});

testFlows('objects', CLOCK, {
  diverges: {
    'an alias': 'const a = {}; const b = a; b.t = Date.now(); save(a);',
    'a change by a callee': 'const stamp = (o) => { o.t = Date.now(); }; stamp(msg); save(msg);',
    'a change deep in parsed data': 'msg.a.b[msg.key].t = Date.now(); save(msg);',
    'a computed key': 'save({ [Date.now()]: 1 });',
    'a getter': 'save({ get t() { return Date.now(); } });',
    'a setter': 'const o = { set t(value) { save(value); } }; o.t = Date.now();',
    toJSON: 'save({ toJSON: () => Date.now() });',
    toString: 'save(`${{ toString: () => `${Date.now()}` }}`);',
    'Object.assign': 'save(Object.assign({}, msg, { t: Date.now() }));',
    'entries and back': 'save(Object.fromEntries(Object.entries({ t: Date.now() })));',
    'a defined getter':
      "const o = {}; Object.defineProperty(o, 'now', { get: () => Date.now() }); save(o.now);",
    'a prototype': 'save(Object.create({ t: Date.now() }).t);',
    'a proxy': 'save(new Proxy({}, { get: () => Date.now() }).any);',
    'a JSON round trip': 'save(JSON.parse(JSON.stringify({ t: Date.now() })).t);',
    'a replacer': "save(JSON.stringify(msg, (key, value) => (key === 't' ? Date.now() : value)));",
    'a symbol key': "const T = Symbol('t'); const o = { [T]: Date.now() }; save(o[T]);",
    'a copy key by key':
      'const a = { t: Date.now() }, b = {}; for (const k in a) b[k] = a[k]; save(b);',
    'a buffer': 'const b = Buffer.alloc(8); b.writeDoubleBE(Date.now()); await user.send(b);',
    'a buffer that is copied':
      'const b = Buffer.alloc(13); Buffer.from(`${Date.now()}`).copy(b); await user.send(b);',
    'the memory under a buffer':
      'const b = Buffer.alloc(8); new DataView(b.buffer).setFloat64(0, Date.now()); await user.send(b);',
    'a merge by lodash': "const o = {}; require('lodash').merge(o, { t: Date.now() }); save(o);",
    'a branch on what a package may have set':
      "const o = { on: false }; require('configure')(o); if (o.on && o.more) save(Date.now());",
    'a typed array': 'const b = new Float64Array(1); b[0] = Date.now(); save([...b]);',
    'a view of a buffer':
      'const b = new ArrayBuffer(8); new DataView(b).setFloat64(0, Date.now()); await user.send(Buffer.from(b));',
    'a hash':
      "const h = require('crypto').createHash('md5'); h.update(`${Date.now()}`); save(h.digest('hex'));",
    'a date that is set': 'const d = new Date(0); d.setTime(Date.now()); save(d);',
  },
  agrees: {
    'another field': 'const o = { t: Date.now(), n: 1 }; save(o.n);',
    'a replaced field': 'const o = { t: Date.now() }; o.t = ctx.timestamp; save(o);',
    'a deleted field': 'const o = { t: Date.now(), n: 1 }; delete o.t; save(o);',
    'a field overridden in a spread':
      'const o = { t: Date.now() }; save({ ...o, t: ctx.timestamp });',
    'a field overridden by Object.assign': 'save(Object.assign({ t: Date.now() }, { t: 1 }));',
    'the keys alone': 'save(Object.keys({ t: Date.now() }));',
    'another field of parsed data': 'msg.seen = Date.now(); save(msg.name);',
    'a toJSON that leaves it out': 'save({ t: Date.now(), toJSON: () => 1 });',
    'a copy made before':
      'const o = { n: 1 }; const copy = { ...o }; o.t = Date.now(); save(copy);',
    'a clone that is changed': 'const o = { n: 1 }; structuredClone(o).t = Date.now(); save(o);',
  },
});

testFlows('arrays, Maps and Sets', CLOCK, {
  diverges: {
    'push and pop': 'const l = []; l.push(Date.now()); save(l.pop());',
    map: 'save(msg.items.map((item) => ({ item, t: Date.now() })));',
    flatMap: 'save(msg.items.flatMap((item) => [item, Date.now()]));',
    filter: 'save(msg.items.filter((item) => item.until > Date.now()).length);',
    find: 'save(msg.items.find((item) => item.until > Date.now()));',
    some: 'save(msg.items.some((item) => item.until > Date.now()));',
    reduce: 'save(msg.items.reduce((all, item) => ({ ...all, [item]: Date.now() }), {}));',
    'a comparator': 'const l = [1, 2, 3]; l.sort(() => (Date.now() % 2) - 0.5); save(l);',
    'an index': "save(['a', 'b'][Date.now() % 2]);",
    splice: 'const l = [1, 2, 3]; l.splice(Date.now() % 3, 1); save(l);',
    'a shuffle':
      'const l = [1, 2]; const j = Date.now() % 2; [l[0], l[j]] = [l[j], l[0]]; save(l);',
    concat: 'save([].concat([Date.now()]));',
    'Array.from': 'save(Array.from({ length: 2 }, () => Date.now()));',
    fill: 'save(new Array(2).fill(Date.now()));',
    'a borrowed method': 'const l = []; Array.prototype.push.call(l, Date.now()); save(l);',
    'a Map value': "const m = new Map(); m.set('t', Date.now()); save(m.get('t'));",
    'a Map by unknown keys': 'const m = new Map().set(msg.a, Date.now()); save(m.get(msg.b));',
    'a Map spread': "save([...new Map([['t', Date.now()]])]);",
    'forEach of a Map': "new Map([['t', Date.now()]]).forEach((value) => save(value));",
    'a Set': 'const s = new Set(); s.add(Date.now()); save([...s]);',
    'a subclass of Map':
      'class Cache extends Map {} const c = new Cache(); c.set(msg.a, Date.now()); save(c.get(msg.a));',
    'a generator': 'function* times() { yield Date.now(); } for (const t of times()) save(t);',
    'an iterator by hand': 'function* times() { yield Date.now(); } save(times().next().value);',
    'a string replacer': 'save(msg.text.replace(/now/, () => Date.now()));',
  },
  agrees: {
    'the length of a list':
      'const l = []; for (const x of msg.items) l.push(Date.now()); save(l.length);',
    'another field of the elements':
      'save(msg.items.map((item) => ({ item, t: Date.now() })).map(({ item }) => item));',
    'another Map entry': "const m = new Map([['t', Date.now()], ['n', 1]]); save(m.get('n'));",
    "a Map's size and keys":
      'const m = new Map().set(msg.a, Date.now()); save([m.size, ...m.keys()]);',
  },
});

testFlows('functions', CLOCK, {
  diverges: {
    'a closure': 'const make = () => { const t = Date.now(); return () => t; }; save(make()());',
    'a default parameter': 'const f = (t = Date.now()) => t; save(f());',
    'a default for undefined': 'const f = (t = Date.now()) => t; save(f(msg.at));',
    'rest and spread': 'const f = (...all) => all[1]; save(f(...[1, Date.now()]));',
    arguments: 'function f() { return arguments[0]; } save(f(Date.now()));',
    'call, apply and bind': 'const now = Date.now.bind(Date); save.apply(null, [now.call(null)]);',
    'Reflect.apply': 'save(Reflect.apply(Date.now, Date, []));',
    recursion: 'const f = (n) => (n > 0 ? f(n - 1) : Date.now()); save(f(9));',
    'arguments that rotate in recursion':
      'const f = (n, a, b, c) => (n ? f(n - 1, b, c, Date.now()) : a); save(f(9, 0, 0, 0));',
    'mutual recursion':
      'const a = (n) => (n ? b(n) : 0), b = (n) => a(n - 1) + Date.now(); save(a(3));',
    'a dispatch table':
      'const table = { a: () => 1, b: () => Date.now() }; save(table[msg.type]());',
    'a Map of handlers':
      "const table = new Map([['a', () => Date.now()]]); save(table.get(msg.type)());",
    'a list of middleware':
      'const steps = [(o) => o, (o) => ({ ...o, t: Date.now() })]; save(steps.reduce((o, f) => f(o), {}));',
    'a registered callback':
      'const hooks = []; hooks.push(save); for (const hook of hooks) hook(Date.now());',
    'an emitter':
      "const bus = new (require('events'))(); bus.on('tick', save); bus.emit('tick', Date.now());",
    'a class that is an emitter':
      "class Bus extends require('events').EventEmitter { tick() { this.emit('tick', Date.now()); } } const b = new Bus(); b.on('tick', save); b.tick();",
    'a memo':
      'const memo = (f) => { let v; return () => (v ??= f()); }; const now = memo(Date.now); save(now());',
    "a package's callback": "save(require('lodash').mapValues(msg, () => Date.now()));",
  },
  agrees: {
    'one helper, two callers': 'const id = (x) => x; console.log(id(Date.now())); save(id(1));',
    'one factory, two objects':
      'const box = (v) => ({ v }); console.log(box(Date.now())); save(box(1));',
    'an argument that is ignored': 'const f = (a, b) => b; save(f(Date.now(), 1));',
    'a default that is not used': 'const f = (t = Date.now()) => t; save(f(ctx.timestamp));',
    'a default for a number that is given': 'const f = (t = Date.now()) => t; save(f(msg.n * 2));',
    'a function that nothing calls': 'function unused() { save(Date.now()); }',
    'a known entry of a table':
      'const table = { a: () => 1, b: () => Date.now() }; save(table.a());',
    'another event':
      "const bus = new (require('events'))(); bus.on('a', save).on('b', console.log); bus.emit('b', Date.now());",
    'a fallback behind the agreed time': 'save(ctx.timestamp || Date.now());',
  },
});

testFlows('classes', CLOCK, {
  diverges: {
    'a field': 'class A { t = Date.now(); } save(new A());',
    'a private field': 'class A { #t = Date.now(); get t() { return this.#t; } } save(new A().t);',
    'a static block': 'class A { static t; static { A.t = Date.now(); } } save(A.t);',
    'a base constructor':
      'class A { constructor() { this.t = Date.now(); } } class B extends A {} save(new B());',
    'an override':
      'class A { run() { save(this.now()); } now() { return 1; } } class B extends A { now() { return Date.now(); } } new B().run();',
    super:
      'class A { now() { return Date.now(); } } class B extends A { now() { return super.now(); } } save(new B().now());',
    'a prototype method':
      'function A() {} A.prototype.now = function () { return Date.now(); }; save(new A().now());',
    'a mixin':
      'const timed = (Base) => class extends Base { t = Date.now(); }; save(new (timed(class {}))());',
    'a method by name': 'class A { a() { return Date.now(); } } save(new A()[msg.type]());',
    'ctx on a static field':
      'class S { static ctx; static reply(v) { return S.ctx.users.list()[0].send(v); } } S.ctx = ctx; await S.reply(Date.now());',
    'a singleton':
      'class A { static get() { return (A.one ??= new A()); } } A.get().t = Date.now(); save(A.get().t);',
    'an error of its own':
      'class Late extends Error { constructor() { super("late"); this.at = Date.now(); } } try { throw new Late(); } catch (e) { save(e.at); }',
  },
  agrees: {
    'another instance':
      'class A { constructor(t) { this.t = t; } } console.log(new A(Date.now())); save(new A(1));',
    'a private field in JSON': 'class A { #t = Date.now(); n = 1; } save(new A());',
    'an overridden method':
      'class A { now() { return Date.now(); } } class B extends A { now() { return ctx.timestamp; } } save(new B().now());',
    'the message of an error that is dated':
      'class E extends Error { at = Date.now(); } try { throw new E("no"); } catch (e) { save(e.message); }',
  },
});

testFlows('control dependence', CLOCK, {
  diverges: {
    'a branch around a write': 'if (Date.now() % 2) save(1);',
    'a branch that sets a variable': "let s = 'a'; if (Date.now() % 2) s = 'b'; save(s);",
    'a branch that fills a list': 'const l = []; if (Date.now() % 2) l.push(1); save(l.length);',
    'a switch': 'switch (Date.now() % 2) { case 0: save(1); }',
    'a return in a helper':
      'const late = () => { if (Date.now() > 5) return true; return false; }; save(late());',
    continue: 'for (const x of msg.items) { if (Date.now() % 2) continue; save(x); }',
    break: 'let n = 0; for (;;) { if (Date.now() % 2) break; n++; } save(n);',
    'a labelled break':
      'let n = 0; a: for (;;) for (;;) { if (Date.now() % 2) break a; n++; } save(n);',
    'a time budget': 'let n = 0; while (Date.now() < ctx.timestamp + 9) n++; save(n);',
    'a do loop': 'do save(1); while (Date.now() % 2);',
    'a throw in a helper':
      "const check = () => { if (Date.now() % 2) throw new Error('x'); }; check(); save(1);",
    'a throw in an async helper':
      "const check = async () => { if (Date.now() % 2) throw 'x'; }; await check(); save(1);",
    'a catch': "try { if (Date.now() % 2) throw 'x'; } catch { save(1); }",
    'a thrown value': 'try { throw Date.now(); } catch (t) { save(t); }',
    "an error's message":
      'try { throw new Error(`at ${Date.now()}`); } catch (e) { save(e.message); }',
    'an assertion': "require('assert')(Date.now() < msg.until); save(1);",
    'an exit': 'if (Date.now() % 2) process.exit(0); save(1);',
    'the choice of a function': 'const f = Date.now() % 2 ? () => save(1) : () => {}; f();',
    "a file's name": "fs.writeFileSync(`${Date.now()}.txt`, 'a');",
    'a directory': 'fs.mkdirSync(`${Date.now()}`);',
    'a mode': "fs.chmodSync('a', Date.now() % 512);",
    'the config':
      'const c = await ctx.getConfig(); c.version = `${Date.now()}`; await ctx.updateConfig(c);',
  },
  agrees: {
    'a branch that only logs': "if (Date.now() % 2) console.log('odd'); save(1);",
    'a helper that returns early':
      "const f = () => { if (Date.now() % 2) return; console.log('a'); }; f(); save(1);",
    'a busy wait': 'const end = Date.now() + 5; while (Date.now() < end); save(1);',
    'a throw that is caught':
      "try { if (Date.now() % 2) throw 'x'; } catch (e) { console.log(e); } save(1);",
    finally: "try { if (Date.now() % 2) console.log('a'); } finally { save(1); }",
    'a write before the branch': 'save(1); if (Date.now() % 2) return;',
    'a switch that only logs':
      "switch (Date.now() % 2) { case 0: console.log('a'); break; default: } save(1);",
    'a constant that turns it off': 'const DEBUG = false; if (DEBUG) save(Date.now());',
    'code after a return': 'return; save(Date.now());',
  },
});

testFlows('read requests', CLOCK, {
  diverges: {
    'the other side': 'if (ctx.readonly) return; await user.send(Date.now());',
    'one of two conditions': 'if (ctx.readonly || msg.now) await user.send(Date.now());',
  },
  agrees: {
    'a parameter': 'const f = (isRead) => isRead && user.send(Date.now()); await f(ctx.readonly);',
    'a field':
      'const s = { read: ctx.readonly }; if (s.read === true) await user.send(Date.now());',
    'a mode by name':
      "const mode = ctx.readonly ? 'read' : 'write'; switch (mode) { case 'read': await user.send(Date.now()); }",
    'a table for each mode':
      'const table = ctx.readonly ? { a: () => Date.now() } : { a: () => 1 }; await user.send(table[msg.type]());',
    'a guard that throws': "if (!ctx.readonly) throw new Error('no'); await user.send(Date.now());",
    'a helper that throws':
      "const onlyRead = () => { if (!ctx.readonly) throw new Error('no'); }; onlyRead(); await user.send(Date.now());",
    'a conversion': 'if (Boolean(ctx.readonly) && msg.now) await user.send(Date.now());',
    'the second of two conditions': 'if (msg.now && ctx.readonly) await user.send(Date.now());',
    'either of two refusals': 'if (!msg.now || !ctx.readonly) return; await user.send(Date.now());',
    'the lack of a ledger': 'if (ctx.lclSeqNo === undefined) await user.send(Date.now());',
  },
});

testFlows('modules', CLOCK, {
  diverges: {
    'a re-export': {
      'index.js': "save(require('./a').now());",
      'a.js': "export * from './b.js';",
      'b.js': "export { default as now } from './c.js';",
      'c.js': 'export default () => Date.now();',
    },
    'a live binding': {
      'index.js': "const a = await import('./a.mjs'); a.touch(); save(a.t);",
      'a.mjs': 'export let t = 0; export function touch() { t = Date.now(); }',
    },
    'a cycle': {
      'index.js': "save(require('./a').run());",
      'a.js':
        "exports.now = () => Date.now(); const b = require('./b'); exports.run = () => b.run();",
      'b.js': "const a = require('./a'); exports.run = () => a.now();",
    },
    'state shared by two files': {
      'index.js': "require('./a'); save(require('./shared').t);",
      'a.js': "require('./shared').t = Date.now();",
      'shared.js': 'module.exports = {};',
    },
    'a computed name': {
      'index.js': 'save(require(`./handlers/${msg.type}`)());',
      'handlers/a.js': 'module.exports = () => Date.now();',
    },
    'a folder that is loaded whole': {
      'index.js':
        "const path = require('path'); for (const name of fs.readdirSync('h')) save(require(path.join(__dirname, 'h', name))());",
      'h/a.js': 'module.exports = () => Date.now();',
    },
    'a TypeScript namespace and enum': {
      'index.js': "save(require('./a').Time.now());",
      'a.ts':
        'enum Unit { Ms = 1 } export namespace Time { export const now = (): number => (Date.now() as number) * Unit.Ms; }',
    },
    'compiled TypeScript': {
      'index.js': "await (0, require('./a').run)(save);",
      'a.js': `var __awaiter = (this && this.__awaiter) || function (self, args, P, generator) {
          return new (P || (P = Promise))(function (resolve) {
            function step(result) { result.done ? resolve(result.value) : Promise.resolve(result.value).then((v) => step(generator.next(v))); }
            step((generator = generator.apply(self, args || [])).next());
          });
        };
        Object.defineProperty(exports, '__esModule', { value: true });
        const now = () => __awaiter(void 0, void 0, void 0, function* () { return Date.now(); });
        exports.run = (save) => __awaiter(void 0, void 0, void 0, function* () { save(yield now()); });`,
    },
  },
  agrees: {
    'an export that is not used': {
      'index.js': "save(require('./a').one());",
      'a.js': 'exports.one = () => 1; exports.now = () => Date.now();',
    },
    'a file that the entry does not reach': {
      'index.js': 'save(1);',
      'client.js': "require('fs').writeFileSync('a', `${Date.now()}`);",
    },
  },
});

testFlows('a replaced built-in', 'high randomness', {
  diverges: {
    'before it is replaced': 'const n = Math.random(); Math.random = () => 0; save(n);',
    'replaced in one branch': 'if (msg.a) Math.random = () => 0; save(Math.random());',
    'a generator of its own': "require('seedrandom')(ctx.lclHash); save(Math.random());",
  },
  agrees: {
    'by assignment': "Math.random = require('seedrandom')(ctx.lclHash); save(Math.random());",
    'by seedrandom': "require('seedrandom')(ctx.lclHash, { global: true }); save(Math.random());",
  },
});

const rows = (use) =>
  `const rows = []; for (const item of msg.items) { rows.push([item, Date.now()]); console.log(rows); } ${use}`;

testFlows('rows that a loop makes', 'high wall-clock-time', {
  diverges: {
    'a value that moves along a row':
      'let t = [1, 1, 1, 1, Date.now()]; for (const item of msg.items) t = [t[1], t[2], t[3], t[4], 1]; save(t[0]);',
    'that column': rows('save(rows.map(([, at]) => at));'),
    'a column that is written later': rows('for (const r of rows) r[0] = r[1]; save(rows[0][0]);'),
  },
  agrees: { 'the other column': rows('save(rows.map(([item]) => item));') },
});
