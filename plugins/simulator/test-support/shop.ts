import { input } from './contracts.js';

/** A contract with three commands. `onShip` runs only for an order that was placed and paid. */
export const shop = (
  onShip = '',
  top = '',
) => `const HotPocket = require('hotpocket-nodejs-contract');
const fs = require('fs');
${top}
function handle(db, caller, message) {
  if (message.cmd === 'order') {
    const id = 'order-' + db.next++;
    db.orders[id] = { buyer: caller };
    return { id };
  }
  if (message.cmd === 'pay' && db.orders[message.id]?.buyer === caller) {
    db.orders[message.id].isPaid = true;
    return { paid: true };
  }
  if (message.cmd === 'ship' && db.orders[message.id]?.isPaid) {
    const order = db.orders[message.id];
    order.shipments = (order.shipments ?? 0) + 1;
    ${onShip}
    return { shipped: message.id };
  }
  return { error: 'unknown command' };
}

new HotPocket.Contract().init(async (ctx) => {
  const db = fs.existsSync('db.json') ? JSON.parse(fs.readFileSync('db.json')) : { next: 1, orders: {} };
  for (const user of ctx.users.list())
    for (const each of user.inputs)
      await user.send(handle(db, user.publicKey, JSON.parse(await ctx.users.read(each))));
  if (!ctx.readonly) fs.writeFileSync('db.json', JSON.stringify(db));
});
`;

export const SHIPS_ONCE = `export function shipsOnce({ read }) {
  return Object.values(JSON.parse(read('db.json') ?? '{}').orders ?? {}).every(({ shipments = 0 }) => shipments < 2);
}`;

/** A round for each command, about the first order. */
export const commands = (...names) =>
  names.map((cmd) => ({ inputs: [input({ cmd, id: 'order-1' })] }));
