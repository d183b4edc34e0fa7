import { testFixes } from './test-support/fixing.js';

testFixes('work that nothing waits for', {
  fixes: {
    sends: ['user.send(1); user.send(2);', 'await user.send(1); await user.send(2);'],
    void: ['void user.send(1).catch(() => {});', 'await user.send(1).catch'],
    'a branch': ['msg.a && user.send(1);', 'msg.a && await user.send(1);'],
    'a plain helper, and its callers': [
      [
        'if (outer(user).ok) save(1);',
        'function reply(u) { u.send(1); } const outer = (u) => { reply(u); return { ok: 1 }; };',
      ],
      'async function reply(u) { await u.send(1); }',
      'async (u) => { await reply(u);',
      '(await outer(user)).ok',
    ],
    'a static method': [
      ['A.reply(user);', 'class A { static reply(u) { u.send(1); } }'],
      'static async reply(u)',
      'await A.reply(user)',
    ],
    'forEach(async)': [
      'user.inputs.forEach(async (input, at) => {\n    if (!at) return;\n    await user.send(await ctx.users.read(input));\n  });',
      'for (const [at, input] of user.inputs.entries()) {\n    if (!at) continue;\n    await user.send(await ctx.users.read(input));\n  }\n',
    ],
    'nested forEach': [
      'ctx.users.list().forEach((u) => { msg.items.forEach((item) => u.send(item)); });',
      'for (const u of ctx.users.list()) { for (const item of msg.items) await u.send(item); }',
    ],
    'a return with a value': [
      'msg.items.forEach(async (item) => { if (item) return user.send(1); await user.send(2); });',
      'if (item) { await user.send(1); continue; } await user.send(2); }',
    ],
    'a named callback': [
      'const reply = async (item) => { await user.send(item); }; msg.items.forEach(reply);',
      'for (const each of msg.items) await reply(each);',
    ],
    'Promise.all of a map': [
      'await Promise.all(msg.items.map((item) => user.send(item)));',
      '  for (const item of msg.items) await user.send(item);\n',
    ],
    'a map that is gathered next': [
      'const jobs = msg.items.map(async (item) => { await user.send(item); });\n  await Promise.all(jobs);',
      '  for (const item of msg.items) { await user.send(item); }\n}',
    ],
    'a list of promises': [
      'const all = []; for (const item of msg.items) all.push(user.send(item)); await Promise.all(all);',
      'all.push(await user.send(item))',
    ],
    'a callback that ignores the end': [
      "for (const item of msg.items) fs.appendFile('a', item, () => {});",
      "fs.appendFileSync('a', item);",
    ],
    'a read': [
      'const bytes = ctx.users.read(user.inputs[0]); save(`${bytes}`);',
      'bytes = await ctx.users.read',
    ],
  },
  leaves: {
    'a constructor': [['new A(user);', 'class A { constructor(u) { u.send(1); u.send(2); } }']],
    'results that are used': [
      'let n = 0; save(await Promise.all(user.inputs.map(async (input) => { await ctx.users.read(input); return ++n; })));',
    ],
  },
});
