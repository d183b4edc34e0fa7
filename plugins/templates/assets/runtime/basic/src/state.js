// Every file in the working folder is consensus state. A file that cannot be read stops the
// contract: starting again from nothing would erase what users own.
const fs = require('fs');
const { Halt } = require('./runtime/errors');
const { isObject } = require('./runtime/fields');

const STATE_FILE = 'state.json';
// Read requests are not told the ledger number. It has its own file, so that an idle round does
// not rewrite the whole state.
const LEDGER_FILE = 'ledger.json';

function unreadable(problem) {
  return new Halt('state-unreadable', `${problem} Nothing was changed. Restore it from a backup.`);
}

function readJson(file) {
  try {
    return JSON.parse(fs.readFileSync(file, 'utf8'));
  } catch {
    throw unreadable(`${file} is missing or is not valid JSON.`);
  }
}

/** Replaces no file until all are written, so a full disk leaves the last round's as they were. */
function writeAtomically(files) {
  for (const [file, text] of files) fs.writeFileSync(`${file}.tmp`, text);
  for (const [file] of files) fs.renameSync(`${file}.tmp`, file);
}

function kindOf(value) {
  return Array.isArray(value) ? 'array' : typeof value;
}

/** The saved state, brought up to `contract.version` by its `migrations`, or the first state. */
function loadState(contract) {
  const initial = { version: contract.version, ...contract.initialState() };
  if (!fs.existsSync(STATE_FILE) && !fs.existsSync(LEDGER_FILE)) return initial;

  const state = readJson(STATE_FILE);
  if (!isObject(state) || !Number.isInteger(state.version)) {
    throw unreadable(`${STATE_FILE} has no version.`);
  }
  while (state.version < contract.version && contract.migrations?.[state.version]) {
    contract.migrations[state.version](state);
    state.version += 1;
  }
  if (state.version !== contract.version) {
    throw new Halt(
      'state-unreadable',
      `${STATE_FILE} has version ${state.version}, and this code reads ${contract.version}. ` +
        'Deploy the code that wrote it, or add `migrations` to src/contract.js.',
    );
  }
  for (const [key, value] of Object.entries(initial)) {
    if (value !== null && (state[key] === null || kindOf(state[key]) !== kindOf(value))) {
      throw unreadable(`${STATE_FILE} has no valid "${key}".`);
    }
  }
  return state;
}

/** The number of the last ledger in which the contract ran. */
function loadLedger() {
  if (!fs.existsSync(LEDGER_FILE)) return 0;
  const ledger = readJson(LEDGER_FILE)?.ledger;
  if (!Number.isInteger(ledger)) throw unreadable(`${LEDGER_FILE} has no ledger number.`);
  return ledger;
}

function saveRound(stateJson, ledger) {
  const isSaved = fs.existsSync(STATE_FILE) && fs.readFileSync(STATE_FILE, 'utf8') === stateJson;
  const ledgerFile = [LEDGER_FILE, JSON.stringify({ version: 1, ledger })];
  writeAtomically(isSaved ? [ledgerFile] : [[STATE_FILE, stateJson], ledgerFile]);
}

module.exports = { loadLedger, loadState, saveRound };
