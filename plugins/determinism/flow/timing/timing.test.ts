import { expect, test } from '@jest/globals';
import { testFlows, verdictsOf } from '../test-support/verdicts.js';

const READ = 'await ctx.users.read(input)';
const SLEEP = 'const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));';

testFlows('promises', 'high wall-clock-time', {
  diverges: {
    then: 'await Promise.resolve().then(() => Date.now()).then(save);',
    'an executor': 'save(await new Promise((resolve) => resolve(Date.now())));',
    'a rejection': 'await Promise.reject(Date.now()).catch(save);',
    'a timer': 'save(await new Promise((resolve) => setTimeout(() => resolve(Date.now()), 1)));',
    allSettled: 'save(await Promise.allSettled([(async () => Date.now())()]));',
    promisify: "save(await require('util').promisify((done) => done(null, Date.now()))());",
    'a rejection that depends on it':
      'await new Promise((resolve, reject) => (Date.now() % 2 ? resolve() : reject(1))); save(1);',
    'an async generator':
      'async function* f() { yield Date.now(); } for await (const t of f()) save(t);',
  },
  agrees: {
    'the other result of Promise.all':
      'const [t, n] = await Promise.all([(async () => Date.now())(), 1]); console.log(t); save(n);',
    'the length of a pause': `${SLEEP} await sleep(Date.now() % 5); save(1);`,
    'a result that then drops': 'save(await Promise.resolve(Date.now()).then(() => 1));',
  },
});

testFlows('overlapping work', 'high race', {
  diverges: {
    'two sends': 'user.send(1); user.send(2);',
    'sends in a loop': 'for (const item of msg.items) user.send(item);',
    'sends in Promise.all': 'await Promise.all(msg.items.map((item) => user.send(item)));',
    'a send that skips to the next input':
      'for (const item of msg.items) { if (item) { user.send(1); continue; } }',
    'a helper that forgets to await':
      'const reply = async (v) => { if (v) { user.send(v); return; } }; await reply(msg.a); await user.send(2);',
    'forEach(async)': `user.inputs.forEach(async (input) => { await user.send(${READ}); });`,
    'a list filled as reads end': `const l = []; await Promise.all(user.inputs.map(async (input) => l.push(${READ}))); save(l);`,
    'keys added as reads end': `const o = {}; await Promise.all(user.inputs.map(async (input) => { o[${READ}] = 1; })); save(o);`,
    'named keys added as reads end':
      "const o = {}; await Promise.all([fs.promises.readFile('a').then((v) => (o.a = v)), fs.promises.readFile('b').then((v) => (o.b = v))]); save(o);",
    'the last read wins': `let last; await Promise.all(user.inputs.map(async (input) => { last = ${READ}; })); save(last);`,
    'text built as reads end': `let s = ''; await Promise.all(user.inputs.map(async (input) => { const b = ${READ}; s += b; })); save(s);`,
    'ids handed out as reads end': `let n = 0; save(await Promise.all(user.inputs.map(async (input) => { ${READ}; return ++n; })));`,
    'users who share a file': `await Promise.all(ctx.users.list().map(async ({ inputs: [input] }) => fs.appendFileSync('log', ${READ})));`,
    'two writes of one file':
      "await Promise.all([fs.promises.writeFile('a', '1'), fs.promises.writeFile('a', '2')]);",
    'appends to the log of the ledger':
      'await Promise.all(msg.items.map((item) => fs.promises.appendFile(`${ctx.lclSeqNo}.log`, item)));',
    'appends to files that two items may share':
      'await Promise.all(msg.items.map((item) => fs.promises.appendFile(`${item.to}.log`, item.text)));',
    'appends to the file of an outer loop':
      'for (const name of msg.names) await Promise.all(msg.items.map((item) => fs.promises.appendFile(`${name}.log`, item)));',
    'two appends to the file of one item':
      "await Promise.all(msg.items.map((item) => Promise.all([fs.promises.appendFile(`${item}.log`, 'a'), fs.promises.appendFile(`${item}.log`, 'b')])));",
    callbacks: "for (const item of msg.items) fs.appendFile('a', item, () => {});",
    'a read of a file that is being written':
      "fs.promises.writeFile('a', msg.a); await user.send(await fs.promises.readFile('a'));",
    'a flag that work in the background sets':
      "let done = false; fs.promises.readFile('a').then(() => (done = true)); await fs.promises.readFile('b'); save(done);",
    'the first callback to resolve':
      "save(await new Promise((resolve) => { for (const name of ['a', 'b']) fs.readFile(name, (e, v) => resolve(v)); }));",
    'Promise.race':
      "save(await Promise.race([fs.promises.readFile('a'), fs.promises.readFile('b')]));",
    'a timeout by Promise.race': `${SLEEP} try { await Promise.race([fs.promises.readFile('a'), sleep(1).then(() => { throw 'slow'; })]); save(1); } catch {}`,
  },
  agrees: {
    'one send to each user': 'for (const each of ctx.users.list()) each.send(1);',
    'one send to each user, by index':
      'const all = ctx.users.list(); for (let i = 0; i < all.length; i++) all[i].send(1);',
    'users side by side': `await Promise.all(ctx.users.list().map(async (each) => { for (const input of each.inputs) await each.send(${READ}); }));`,
    'one of two sends': 'if (msg.a) user.send(1); else user.send(2);',
    'a send that ends the function': 'if (msg.a) { user.send(1); return; } user.send(2);',
    'a send that is awaited later': 'const sent = user.send(1); await sent; await user.send(2);',
    'a chain':
      'let chain = Promise.resolve(); for (const item of msg.items) chain = chain.then(() => user.send(item)); await chain;',
    'a chain by reduce':
      'await msg.items.reduce((chain, item) => chain.then(() => user.send(item)), Promise.resolve());',
    'an async reducer':
      'await msg.items.reduce(async (last, item) => { await last; await user.send(item); }, null);',
    'a handler beside the await':
      'const sent = user.send(1); sent.catch(console.log); await sent; await user.send(2);',
    'a sum': `let n = 0; await Promise.all(user.inputs.map(async (input) => { const b = ${READ}; n += b.length; })); save(n);`,
    'results by index': `const l = []; await Promise.all(user.inputs.map(async (input, i) => { l[i] = ${READ}; })); save(l);`,
    'results that are sorted': `const l = []; await Promise.all(user.inputs.map(async (input) => l.push(${READ}))); save(l.sort());`,
    'different files':
      'await Promise.all(msg.items.map((item) => fs.promises.writeFile(`${item}.txt`, item)));',
    'appends to a file for each item':
      "await Promise.all(msg.items.map((item) => fs.promises.appendFile(`${item}.log`, 'a')));",
    'the same through a helper':
      "const note = async (who) => { const file = `${who.id}.log`; await fs.promises.appendFile(file, 'a'); }; await Promise.all(msg.items.map((item) => note(item)));",
    'the same from a loop':
      "const all = []; for (const item of msg.items) all.push(fs.promises.appendFile(item + '.log', 'a')); await Promise.all(all);",
    'appends to two named files':
      "await Promise.all(['a', 'b'].map((name) => fs.promises.appendFile(name, name)));",
    'two named files':
      "await Promise.all(['a', 'b'].map((name) => fs.promises.writeFile(name, name)));",
    'work with no I/O':
      'const l = []; await Promise.all(msg.items.map(async (item) => l.push(item))); save(l);',
    'nested callbacks':
      "await new Promise((done) => fs.appendFile('a', '1', () => fs.appendFile('a', '2', done))); fs.appendFileSync('a', '3');",
    'a stream':
      "const out = fs.createWriteStream('a'); for (const item of msg.items) out.write(item); await new Promise((done) => out.end(done));",
    'chunks of a stream':
      "let s = ''; await new Promise((done) => fs.createReadStream('a').on('data', (c) => (s += c)).on('end', done)); save(s);",
    'private logs': "for (const item of msg.items) fs.promises.appendFile('../log', item);",
    'a race whose winner is ignored': `${SLEEP} await Promise.race([sleep(1), sleep(2)]); save(1);`,
  },
});

testFlows('timers', 'high timers', {
  diverges: {
    'a flag set by a deadline':
      "let late = false; setTimeout(() => (late = true), 1); await fs.promises.readFile('a'); save(late);",
    'a signal that aborts a read':
      "try { save(await fs.promises.readFile('a', { signal: AbortSignal.timeout(5) })); } catch {}",
    'a signal that is looked at':
      'const signal = AbortSignal.timeout(5); for (const item of msg.items) { if (signal.aborted) break; await user.send(item); }',
    'a signal that throws':
      'const signal = AbortSignal.timeout(5); await user.send(1); signal.throwIfAborted(); save(1);',
    'a timer against a send': 'setTimeout(() => user.send(1), 1); await user.send(2);',
    'a timer that is cleared after I/O':
      "const t = setTimeout(() => fs.writeFileSync('slow', ''), 1); await fs.promises.readFile('a'); clearTimeout(t);",
    'an interval that writes':
      "const t = setInterval(() => fs.appendFileSync('a', '.'), 1); await user.send(1); clearInterval(t);",
    'a timeout around I/O':
      "save(await new Promise((resolve) => { setTimeout(() => resolve('slow'), 1); fs.readFile('a', (e, v) => resolve(v)); }));",
    'a timeout that rejects':
      "await new Promise((resolve, reject) => { setTimeout(() => reject('slow'), 1); fs.promises.readFile('a').then(resolve); }); save(1);",
  },
  agrees: {
    'a delayed send':
      'await new Promise((done) => setTimeout(() => user.send(1).then(done), 5)); await user.send(2);',
    'a watchdog that logs':
      "const t = setTimeout(() => console.log('slow'), 9); await user.send(1); clearTimeout(t);",
    'a promised pause': "await require('timers/promises').setTimeout(5); save(1);",
    'an interval that counts to an end':
      'let n = 0; await new Promise((done) => { const t = setInterval(() => { if (++n === 3) { clearInterval(t); done(); } }, 1); }); save(n);',
  },
});

test('timers fire in the order of their delays', async () => {
  const body = `const l = []; for (const n of msg.items) setTimeout(() => l.push(n), Math.random() * 9);
    ${SLEEP} await sleep(99); save(l);`;
  expect(await verdictsOf(body)).toContain('high randomness');
});

const collect = (handler, after, before = 'const votes = [];') =>
  `${before} const all = new Promise((resolve) => ctx.unl.onMessage((node, data) => { ${handler} }));
   await ctx.unl.send(String(Math.random())); const result = await all; ${after}`;
const EVERYONE = 'if (votes.length === ctx.unl.count()) resolve(votes);';
const PUSH = `votes.push(Number(data)); ${EVERYONE}`;
const BALLOT = `votes.push({ from: node.publicKey, value: Number(data) }); ${EVERYONE}`;
const KEYED =
  'votes[node.publicKey] = `${data}`; if (Object.keys(votes).length === ctx.unl.count()) resolve();';
const TABLE = 'const votes = {};';
const BY_VALUE = 'votes.sort((a, b) => a.value - b.value)';
const LISTEN = `${SLEEP} const votes = []; ctx.unl.onMessage((node, data) => votes.push(data));`;
const timed = (atDeadline) =>
  `const votes = []; const all = new Promise((resolve, reject) => { setTimeout(() => ${atDeadline}, 999);
     ctx.unl.onMessage((node, data) => { ${PUSH} }); });`;

testFlows('NPL messages that may be missing', 'high npl-timeout', {
  diverges: {
    'a deadline': collect(`setTimeout(() => resolve(votes), 999); ${PUSH}`, 'save(result.sort());'),
    'a deadline by Promise.race': `${SLEEP} const votes = []; const all = new Promise((resolve) => ctx.unl.onMessage((node, data) => { ${PUSH} }));
      await Promise.race([all, sleep(999)]); save(votes.sort());`,
    'a deadline that throws': `const votes = []; const all = new Promise((resolve, reject) => { const t = setTimeout(() => reject(new Error('slow')), 999);
      ctx.unl.onMessage((node, data) => { ${PUSH} }); }); save((await all).sort());`,
    'polling with a deadline': `${SLEEP} const votes = []; ctx.unl.onMessage((node, data) => votes.push(data)); const end = Date.now() + 999;
      while (votes.length < ctx.unl.count() && Date.now() < end) await sleep(9); save(votes.sort());`,
    'a deadline that gives what came': `${timed('resolve(votes)')} save((await all).sort());`,
    'a deadline that gives nothing': `${timed('resolve()')} await all; save(votes.sort());`,
    'a deadline that skips the write': `${timed('resolve(null)')} if (await all) save(1);`,
    'a deadline that writes by itself': `${LISTEN} await new Promise((done) => setTimeout(() => { save(votes.length); done(); }, 99));`,
    'a deadline made of a pause': `${SLEEP} const votes = []; await new Promise((resolve) => { sleep(99).then(resolve); ctx.unl.onMessage((node, data) => { ${PUSH} }); }); save(votes.sort());`,
    'a deadline behind two helpers': `const inner = async () => { ${timed('resolve()')} await all; return votes; }; const outer = async () => await inner(); save((await outer()).sort());`,
    'a fallback for the leader': `save(await new Promise((resolve) => { setTimeout(() => resolve(ctx.lclHash), 99);
      ctx.unl.onMessage((node, data) => { if (node.publicKey === ctx.unl.list()[0].publicKey) resolve(String(data)); }); }));`,
    'an interval that gives up': `${LISTEN} let n = 0; await new Promise((done) => { const t = setInterval(() => { if (votes.length === ctx.unl.count() || ++n > 9) { clearInterval(t); done(); } }, 9); }); save(votes.sort());`,
    'a fixed pause': `${LISTEN} await sleep(99); save(votes.sort());`,
    'a promised pause': `${LISTEN} await require('timers/promises').setTimeout(99); save(votes.length);`,
    'no wait at all': `${LISTEN} await ctx.unl.send('1'); save(votes.length);`,
    'a number of tries': `${LISTEN} for (let i = 0; i < 9 && votes.length < ctx.unl.count(); i++) await sleep(9); save(votes.sort());`,
    'tries that break early': `${LISTEN} for (let i = 0; i < 9; i++) { if (votes.length === ctx.unl.count()) break; await sleep(9); } save(votes.sort());`,
    'resending for a while': `${LISTEN} for (let i = 0; i < 9; i++) { await ctx.unl.send('1'); await sleep(9); } save(votes.sort());`,
    'who was up': `${SLEEP} const up = new Set(); ctx.unl.onMessage((node) => up.add(node.publicKey)); await sleep(99);
      save(ctx.unl.list().map(({ publicKey }) => publicKey).filter((key) => up.has(key)));`,
    'a vote of everpocket': `const { VoteContext, AllVoteElector } = require('everpocket-nodejs-contract');
      save((await new VoteContext(ctx).vote('a', [1], new AllVoteElector(3, 999))).map(({ data }) => data).sort());`,
  },
});

testFlows('NPL', 'high npl-order', {
  diverges: {
    'the list as it arrived': collect(PUSH, 'save(result);'),
    'its first element': collect(PUSH, 'save(votes[0]);'),
    'a hash in the order of arrival': collect(
      PUSH,
      "const h = require('crypto').createHash('md5'); for (const v of votes) h.update(`${v}`); save(h.digest('hex'));",
    ),
    'a fold that depends on the order': collect(
      PUSH,
      'save(votes.reduce((h, v) => h * 31 + v, 0));',
    ),
    'a send for each': collect(PUSH, 'for (const v of votes) await user.send(v);'),
    'keys in the order of arrival': collect(KEYED, 'save(votes);', TABLE),
    'the last message': collect(
      'last = `${data}`; if (++n === ctx.unl.count()) resolve();',
      'save(last);',
      'let last, n = 0;',
    ),
    'the sender who completes the count': collect(
      'if (++n === ctx.unl.count()) resolve(node.publicKey);',
      'save(result);',
      'let n = 0;',
    ),
    'the first message': collect(
      'if (!first) first = `${data}`; if (++n === ctx.unl.count()) resolve();',
      'save(first);',
      'let first, n = 0;',
    ),
    'a sort that ties': collect(BALLOT, `save(${BY_VALUE});`),
    'the winner of a sort that ties': collect(BALLOT, `save(${BY_VALUE}[0].from);`),
    'entries sorted by value': collect(
      KEYED,
      'save(Object.entries(votes).sort(([, a], [, b]) => a - b)[0][0]);',
      TABLE,
    ),
    'parsed messages sorted by one field': collect(
      `votes.push(JSON.parse(data)); ${EVERYONE}`,
      'save(votes.sort((a, b) => b.price - a.price)[0].item);',
    ),
    'texts sorted by length': collect(
      `votes.push(String(data)); ${EVERYONE}`,
      'save(votes.sort((a, b) => a.length - b.length));',
    ),
    'a majority': collect(
      'votes.push(Number(data)); if (votes.length > ctx.unl.count() / 2) resolve();',
      'save(votes.sort());',
    ),
    'the first two': collect(
      'if (votes.push(Number(data)) === 2) resolve();',
      'save(Math.max(...votes));',
    ),
    'polling for a majority': `${SLEEP} const votes = []; ctx.unl.onMessage((node, data) => votes.push(data)); while (votes.length < ctx.unl.count() * 0.8) await sleep(9); save(votes.sort());`,
    'an append in the handler':
      "ctx.unl.onMessage((node, data) => fs.appendFileSync('votes', data));",
    'a handler behind an emitter': `const bus = new (require('events'))(); ctx.unl.onMessage((node, data) => bus.emit('vote', data));
      save(await new Promise((resolve) => bus.once('vote', resolve)));`,
    'an async handler': collect(`await null; ${PUSH}`, 'save(votes);').replace(
      '((node',
      '(async (node',
    ),
  },
  agrees: {
    'a median': collect(PUSH, 'save(result.sort((a, b) => a - b)[votes.length >> 1]);'),
    'a sort in the handler': collect(
      'votes.push(Number(data)); if (votes.length >= ctx.unl.count()) resolve(votes.sort());',
      'save(result);',
    ),
    'a sum': collect(PUSH, 'save(votes.reduce((sum, v) => sum + v, 0) / votes.length);'),
    'a sum in a loop': collect(
      PUSH,
      'let sum = 0; for (let i = 0; i < votes.length; i++) sum += votes[i]; save(sum);',
    ),
    'a running maximum': collect(
      'const v = Number(data); if (v > best) best = v; if (++n === ctx.unl.count()) resolve(best);',
      'save(result);',
      'let best = 0, n = 0;',
    ),
    'an exclusive or': collect(
      'seed ^= Number(data); n += 1; if (n < ctx.unl.count()) return; resolve(seed);',
      'save(result);',
      'let seed = 0, n = 0;',
    ),
    'a countdown': collect(
      'votes.push(Number(data)); if (--left === 0) resolve();',
      'save(Math.min(...votes));',
      'const votes = []; let left = ctx.unl.list().length;',
    ),
    'a set of those still missing': collect(
      'votes.push(Number(data)); missing.delete(node.publicKey); if (missing.size === 0) resolve();',
      'save(votes.sort());',
      'const votes = []; const missing = new Set(ctx.unl.list().map((n) => n.publicKey));',
    ),
    'keys that are sorted': collect(
      KEYED,
      'save(Object.keys(votes).sort().map((key) => votes[key]));',
      TABLE,
    ),
    'a Map in the order of the UNL': collect(
      'votes.set(node.publicKey, `${data}`); if (votes.size === ctx.unl.count()) resolve();',
      'save(ctx.unl.list().map((n) => votes.get(n.publicKey)));',
      'const votes = new Map();',
    ),
    'entries sorted by sender': collect(
      KEYED,
      'save(Object.entries(votes).sort(([a], [b]) => (a < b ? -1 : 1)));',
      TABLE,
    ),
    "the leader's message": collect(
      'if (node.publicKey === leader) resolve(`${data}`);',
      'save(result);',
      'const leader = ctx.unl.list()[0].publicKey;',
    ),
    "the leader's ballot": collect(
      BALLOT,
      'save(votes.find((v) => v.from === ctx.unl.list()[0].publicKey).value);',
    ),
    'a count of those in favour': collect(BALLOT, 'save(votes.filter((v) => v.value > 0).length);'),
    'the value of a majority': collect(
      'tally[data] = (tally[data] ?? 0) + 1; if (tally[data] > ctx.unl.count() / 2) resolve(`${data}`);',
      'save(result);',
      'const tally = {};',
    ),
    'polling for everyone': `${LISTEN} while (votes.length < ctx.unl.count()) await sleep(9); save(votes.sort());`,
    'polling for a flag': `${SLEEP} const votes = []; let done = false; ctx.unl.onMessage((node, data) => { votes.push(data); done = votes.length === ctx.unl.count(); });
      while (!done) await sleep(9); save(votes.sort());`,
    'polling with an interval': `${LISTEN} await new Promise((done) => { const t = setInterval(() => { if (votes.length === ctx.unl.count()) { clearInterval(t); done(); } }, 9); }); save(votes.sort());`,
    'a pause before the wait': collect(
      PUSH,
      'save(votes.sort());',
      `${SLEEP} const votes = [];`,
    ).replace('await ctx.unl.send', 'await sleep(9); await ctx.unl.send'),
    'a pause after everyone is heard': collect(
      'if (votes.push(Number(data)) === ctx.unl.count()) setTimeout(resolve, 9);',
      'save(votes.sort());',
    ),
    'a send that may reject the wait': `const votes = []; await new Promise((resolve, reject) => { ctx.unl.onMessage((node, data) => { ${PUSH} }); ctx.unl.send('1').catch(reject); }); save(votes.sort());`,
    'a watchdog that only logs': collect(
      PUSH,
      'save(votes.sort());',
      'const votes = []; setTimeout(() => console.log(votes.length), 999);',
    ),
    'a deadline for what is only logged': `${timed('resolve(votes)')} console.log(await all); save(1);`,
    'a deadline whose failure is caught and logged': `${timed('reject(1)')} try { console.log(await all); } catch {} save(1);`,
    'messages handed on in the order of the UNL': `const got = new Map(), votes = []; await new Promise((resolve) => ctx.unl.onMessage((node, data) => { got.set(node.publicKey, data);
      if (got.size < ctx.unl.count()) return; for (const peer of ctx.unl.list()) votes.push(got.get(peer.publicKey)); resolve(); })); save(votes);`,
    'a sort that ties, for what it compared': collect(BALLOT, `save(${BY_VALUE}[1].value);`),
    'a sort that breaks ties by sender': collect(
      BALLOT,
      'save(votes.sort((a, b) => a.value - b.value || (a.from < b.from ? -1 : 1)));',
    ),
    'a file for each sender': collect(
      'fs.writeFileSync(`${node.publicKey}.vote`, data); if (++n === ctx.unl.count()) resolve();',
      '',
      'let n = 0;',
    ),
    'only a log': 'ctx.unl.onMessage((node, data) => console.log(node.publicKey, data)); save(1);',
    "this node's own vote, added by hand": `const mine = Math.random(); const votes = new Map([[ctx.publicKey, mine]]);
      const all = new Promise((resolve) => ctx.unl.onMessage((node, data) => { if (node.publicKey === ctx.publicKey) return;
        votes.set(node.publicKey, Number(data)); if (votes.size === ctx.unl.count()) resolve(); }));
      await ctx.unl.send(String(mine)); await all; save(Math.max(...votes.values()));`,
  },
});

const BY_SENDER = 'got.sort((a, b) => a.from.localeCompare(b.from))';
const gathered = (atEnd, after) =>
  `const got = []; const result = await new Promise((resolve) => ctx.unl.onMessage((node, data) => {
     got.push({ from: node.publicKey, text: String(data) });
     if (got.length === ctx.unl.count()) resolve(${atEnd});
   })); ${after}`;

testFlows('NPL messages sorted by localeCompare', 'high npl-order', {
  diverges: { 'only sometimes': gathered('', `if (msg.sort) ${BY_SENDER}; save(got);`) },
  agrees: {
    'after the wait': gathered('', `${BY_SENDER}; save(got);`),
    'in the handler': gathered(BY_SENDER, 'save(result);'),
  },
});

const polling = (body, after) =>
  `${SLEEP} let done = false, n = 0; fs.readFile('a', () => { done = true; }); while (!done) { ${body} await sleep(1); } ${after}`;

testFlows('a loop that polls for other work', 'high race', {
  diverges: { 'its count': polling('n++;', 'save(n);') },
  agrees: { 'its end': polling('', 'save(1);') },
});
