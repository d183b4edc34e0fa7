// Notes in SQLite: each user adds, edits and removes their own. Every input is one transaction.
const { ensure } = require('./runtime/errors');
const { id, integer, optional, publicKey, text } = require('./runtime/fields');
const { sqlite } = require('./runtime/sqlite');

const MAX_NOTES_PER_USER = 1000;

// Each step runs once, in order. To change the tables, add a step, and never edit an earlier one.
const SCHEMA = [
  `CREATE TABLE notes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    owner TEXT NOT NULL,
    text TEXT NOT NULL,
    ledger INTEGER NOT NULL
  );
  CREATE INDEX notes_by_owner ON notes (owner, id);`,
];

function getNote(db, id) {
  const note = db.get('SELECT id, owner, text, ledger FROM notes WHERE id = ?', [id]);
  ensure(note, 'not-found', `There is no note ${id}.`);
  return note;
}

// The start-up that sql.js has for Node breaks once it is bundled. It skips that for a renderer.
function loadSqlJs() {
  process.type = 'renderer';
  const loading = require('sql.js/dist/sql-wasm-inline.js')();
  delete process.type;
  return loading;
}

module.exports = {
  version: 1,
  initialState: () => ({}),
  // This build holds its WebAssembly, so the bundle is one file that suits any host.
  database: sqlite({
    load: loadSqlJs,
    schema: SCHEMA,
  }),

  commands: {
    add: {
      fields: { text: text(1000) },
      run({ db, caller, ledger }, { text }) {
        const own = db.get('SELECT count(*) AS count FROM notes WHERE owner = ?', [caller]);
        const hasRoom = Number(own?.count) < MAX_NOTES_PER_USER;
        ensure(hasRoom, 'limit', `You have your ${MAX_NOTES_PER_USER} notes.`);
        const insert = 'INSERT INTO notes (owner, text, ledger) VALUES (?, ?, ?)';
        return { noteId: db.run(insert, [caller, text, ledger]).lastInsertRowid };
      },
    },

    edit: {
      fields: { id, text: text(1000) },
      run({ db, caller, ledger }, { id, text }) {
        ensure(getNote(db, id).owner === caller, 'forbidden', 'Only its owner may edit a note.');
        db.run('UPDATE notes SET text = ?, ledger = ? WHERE id = ?', [text, ledger, id]);
        return { edited: id };
      },
    },

    remove: {
      essential: true,
      fields: { id },
      run({ db, caller, config }, { id }) {
        const mayRemove = [getNote(db, id).owner, config.admin].includes(caller);
        ensure(mayRemove, 'forbidden', 'Only its owner or the admin may remove a note.');
        db.run('DELETE FROM notes WHERE id = ?', [id]);
        return { removed: id };
      },
    },

    get: {
      readOnly: true,
      fields: { id },
      run: ({ db }, { id }) => ({ note: getNote(db, id) }),
    },

    list: {
      readOnly: true,
      fields: {
        owner: optional(publicKey),
        fromId: optional(id, 1),
        limit: optional(integer(1, 100), 100),
      },
      run: ({ db, caller }, { owner = caller, fromId, limit }) => ({
        notes: db.all(
          'SELECT id, text, ledger FROM notes WHERE owner = ? AND id >= ? ORDER BY id LIMIT ?',
          [owner, fromId, limit],
        ),
      }),
    },
  },
};
