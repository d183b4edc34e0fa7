// Calls to the services that the simulator plays. They take simulated time, and open no socket.
const { current, end, platform } = require('./run.js');
const { cancel, schedule } = require('./scheduler.js');
const { captureSite, hostFor, reportProblem, tracedSite } = require('./sites.js');

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

/** A host that the operator allows is reached for real. A rerun is allowed none, and reaches none. */
const isReal = ({ hostname, port, protocol }) =>
  current.plan.realHosts.some(
    (real) =>
      real.host === hostname.replace(/^\[|\]$/g, '') &&
      (real.port === undefined || real.port === Number(port || (protocol === 'http:' ? 80 : 443))),
  );

/** A secure WebSocket to loopback leads to the node's own user port. */
function isServed(url, mayBeWebSocket = false) {
  const isOwnPort = mayBeWebSocket && url.protocol === 'https:' && LOOPBACK.includes(url.hostname);
  return (isOwnPort || current.plan.servedHosts.includes(url.host)) && !isReal(url);
}

/** One caller's exchanges with a served host. They are answered in order. */
class Call {
  #events = new Set();
  #site = tracedSite() ?? captureSite();
  #asker = hostFor('network').publicKey;

  constructor(url) {
    this.url = url;
  }

  after(delayMs, run) {
    const event = { isTimer: true, site: this.#site };
    event.run = () => (this.#events.delete(event), run());
    this.#events.add(event);
    schedule(event, delayMs);
    return event;
  }

  /** `take` gets the answer when it is due. If the host stays silent, that is never. */
  ask(fields, take) {
    const message = { type: 'outside', asker: this.#asker, url: this.url.href, ...fields };
    this.after(0, () =>
      platform.ask(message, (answer) => {
        if (answer.fault === 'hang') this.after(current.plan.execTimeoutMs, () => this.#giveUp());
        else this.after(answer.delayMs ?? 1, () => take(answer));
      }),
    );
  }

  cancel() {
    for (const event of this.#events) cancel(event);
    this.#events.clear();
  }

  #giveUp() {
    const message = `${this.url.host} does not answer, and the node waits for it until exec_timeout. Give the call a deadline.`;
    reportProblem('timeout', message, this.#site.frames);
    end();
    process.reallyExit(1);
  }
}

const brokenConnection = () => Object.assign(new Error('read ECONNRESET'), { code: 'ECONNRESET' });

module.exports = { Call, isServed, brokenConnection };
