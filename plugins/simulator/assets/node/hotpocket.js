// Watches the contract library from outside, for the faults that it hides.
const { watchIdentity } = require('./identity.js');
const { current, end, perRun, platform, tell } = require('./run.js');
const { channel, delivery } = require('./npl.js');
const { wrap } = require('./patch.js');
const { loop } = require('./scheduler.js');
const { framesOfError, reportProblem } = require('./sites.js');

const fs = platform.builtin('fs');
const realPid = process.pid;
const library = perRun(() => ({ readOffsets: new Set(), swallow: undefined, hasStarted: false }));

function reportError(kind, error) {
  const text = error instanceof Error ? `${error.name}: ${error.message}` : String(error);
  const refused = error?.code === 'ERR_ACCESS_DENIED' && error.resource;
  const missing = /^Cannot find (?:module|package) '((?:@[\w.-]+\/)?\w[\w.-]*)/.exec(
    error?.message,
  );
  const details = { readOffsets: [...library().readOffsets], missingPackage: missing?.[1] };
  const message = refused
    ? `Access to ${refused} was blocked. If it holds packages, name it with --modules.`
    : text.replace(/\nRequire stack:[^]*/, '');
  reportProblem(kind, message, framesOfError(error), details);
}

/** Runs library code, and sees the errors that it hands to the handler that only logs them. */
function watchCatches(run) {
  const { catch: original } = Promise.prototype;
  const caught = [];
  Promise.prototype.catch = function (handler) {
    caught.push({ promise: this, handler });
    return original.call(this, handler);
  };
  try {
    run();
  } finally {
    Promise.prototype.catch = original;
  }
  // Starting the contract ends with a catch of the library's own.
  const swallow = (library().swallow ??= caught.at(-1)?.handler);
  for (const { promise, handler } of caught) {
    if (handler === swallow) promise.catch((error) => reportError('threw', error));
  }
}
delivery.around = watchCatches;

function markStarted() {
  if (!library().hasStarted) tell({ type: 'started' });
  library().hasStarted = true;
}

wrap(fs, 'readFile', (read, args) => {
  if (args[0] !== 0) return read();
  const start = (...result) => {
    markStarted();
    const stop = current.plan.isTraced ? watchIdentity() : undefined;
    watchCatches(() => args.at(-1)(...result));
    stop?.();
  };
  return read([...args.slice(0, -1), start]);
});

wrap(fs, 'readFileSync', (read, [file]) => {
  if (file === 0) markStarted();
  return read();
});

wrap(fs, 'read', (read, [fd, , , , position]) => {
  if (fd === current.plan.inputFd) library().readOffsets.add(position);
  return read();
});

wrap(process, 'kill', (kill, [pid, signal]) => {
  if (pid !== process.pid && pid !== realPid) {
    reportProblem('blocked', 'A signal to another process was blocked.');
    throw Object.assign(new Error('kill EPERM'), { code: 'EPERM' });
  }
  if (signal === 'SIGINT' && loop().queue.some((event) => !event.isTimer && !event.isExpendable)) {
    reportProblem(
      'cut-short',
      'forceTerminate ended the process with a read, write or send still under way, and it was ' +
        'lost. Declare the contract function `async`, and await each call in it.',
      [],
    );
  }
  const isFatal = signal !== 0 && process.listenerCount(signal ?? 'SIGTERM') === 0;
  if (isFatal) end();
  return kill([realPid, signal]);
});

wrap(process, 'exit', (exit, [code = process.exitCode]) => {
  if (Number(code) && library().hasStarted) {
    reportProblem('exited', `The contract called process.exit(${Number(code)}).`);
  }
  return exit();
});

process.on('uncaughtExceptionMonitor', (error) => {
  if (process.listenerCount('uncaughtException') > 0) return;
  reportError(library().hasStarted ? 'crashed' : 'cannot-start', error);
});

process.on('exit', () => {
  const { site, isClosed } = channel();
  if (!site) return;
  const message = isClosed
    ? 'ctx.unl.onMessage is used without forceTerminate, so a real node waits for exec_timeout. ' +
      'Pass true as the third argument of init.'
    : 'After ctx.unl.onMessage a process cannot exit, not even by process.exit() or a crash. ' +
      'Return from the contract function, and pass forceTerminate to init.';
  reportProblem('no-force-terminate', message, site.frames);
});
