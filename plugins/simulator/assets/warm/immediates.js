// setImmediate, with a queue for each run.
const { active, giveWay } = require('./active.js');

class Immediate {
  constructor(callback, args) {
    this.run = () => callback.apply(this, args);
  }

  hasRef() {
    return true;
  }

  ref() {
    return this;
  }

  unref() {
    return giveWay('it unreferences an immediate');
  }
}

function setImmediate(callback, ...args) {
  if (typeof callback !== 'function') giveWay('it gives setImmediate no function');
  const immediate = new Immediate(callback, args);
  active.run.immediates.push(immediate);
  return immediate;
}

function clearImmediate(immediate) {
  const { immediates } = active.run;
  if (immediates.includes(immediate)) immediates.splice(immediates.indexOf(immediate), 1);
}

const nextTurn = (value) => new Promise((resolve) => setImmediate(resolve, value));
setImmediate[Symbol.for('nodejs.util.promisify.custom')] = nextTurn;

module.exports = { setImmediate, clearImmediate, nextTurn };
