/** A contract that answers each user with the value of `reply`, which is on line 4. */
export const contract = (
  reply,
  top = '',
) => `const HotPocket = require('hotpocket-nodejs-contract'); ${top}
async function contract(ctx) {
  for (const user of ctx.users.list()) {
    for (const input of user.inputs) await user.send([await ctx.users.read(input), ${reply}]);
  }
}
new HotPocket.Contract().init(contract);
`;

export const manifest = (fields = {}) =>
  JSON.stringify({ dependencies: { 'hotpocket-nodejs-contract': '0.7.4' }, ...fields });

export const buildsFrom = (entry) =>
  manifest({ scripts: { build: `npx ncc build ${entry} -o dist` } });
