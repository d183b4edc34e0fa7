const handler = (index) => `function handle${index}(state, user, message) {
  const account = state.accounts[user.publicKey] ?? { balance: 0, notes: [] };
  if (message.amount > ${index}) {
    account.balance += message.amount;
    account.notes.push(\`deposit \${message.amount}\`);
  }
  state.accounts[user.publicKey] = account;
  return { handler: ${index}, balance: account.balance };
}
handlers.op${index} = handle${index};`;

/** A contract of about `lines` lines, every one reachable, with one clock bug. */
export const largeContract = (lines) => `const HotPocket = require('hotpocket-nodejs-contract');
const handlers = {};
${Array.from({ length: Math.floor(lines / 10) }, (_, index) => handler(index)).join('\n')}
new HotPocket.Contract().init(async (ctx) => {
  const state = { accounts: {} };
  for (const user of ctx.users.list()) {
    for (const input of user.inputs) {
      const message = JSON.parse(await ctx.users.read(input));
      await user.send({ ...handlers[message.op](state, user, message), at: Date.now() });
    }
  }
});`;
