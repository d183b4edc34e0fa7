const service = (index) => `class Service${index} {
  constructor(db) {
    this.db = db;
  }
  async add(user, { name, amount }) {
    const started = Date.now();
    if (!Number.isInteger(amount)) throw new Error('The amount must be whole.');
    const row = [user.publicKey, name, amount, Shared.ctx.timestamp];
    await this.db.query('INSERT INTO items${index} (owner, name, amount, at) VALUES (?, ?, ?, ?)', row);
    log('add', Date.now() - started);
    return { added: name };
  }
  async total(user) {
    const rows = await this.db.query('SELECT * FROM items${index} WHERE owner = ?', [user.publicKey]);
    const amounts = rows.filter((row) => row.amount > 0).map((row) => row.amount);
    return { total: amounts.reduce((sum, amount) => sum + amount, 0) };
  }
}
routes.add${index} = (db, user, message) => new Service${index}(db).add(user, message);
routes.total${index} = (db, user) => new Service${index}(db).total(user);`;

/** About `lines` lines of services over SQLite. Each logs the clock, and one reply holds it. */
export const layeredContract = (lines) => `const HotPocket = require('hotpocket-nodejs-contract');
const sqlite3 = require('sqlite3');
const routes = {};
const log = (...parts) => console.log(...parts);
class Shared {
  static ctx;
}
class Database {
  #db = new sqlite3.Database('app.db');
  query(sql, values) {
    return new Promise((resolve, reject) => {
      this.#db.all(sql, values, (error, rows) => (error ? reject(error) : resolve(rows)));
    });
  }
}
${Array.from({ length: Math.floor(lines / 20) }, (_, index) => service(index)).join('\n')}
new HotPocket.Contract().init(async (ctx) => {
  Shared.ctx = ctx;
  const db = new Database();
  for (const user of ctx.users.list()) {
    for (const input of user.inputs) {
      try {
        const message = JSON.parse(await ctx.users.read(input));
        await user.send(await routes[message.op](db, user, message));
      } catch (error) {
        await user.send({ error: error.message, at: Date.now() });
      }
    }
  }
});`;
