// Numbered records, such as escrows or proposals. Ids are never reused, and growth is bounded:
// open rows are capped, and only the latest closed rows are kept.
const { ensure } = require('./errors');

const MAX_OPEN_ROWS = 5000;
const MAX_OPEN_ROWS_PER_OWNER = 100;
const MAX_CLOSED_ROWS = 500;

function createTable(noun) {
  return { noun, nextId: 1, open: [], closed: [] };
}

function addRow(table, owner, fields) {
  ensure(table.open.length < MAX_OPEN_ROWS, 'limit', `There is no room for another ${table.noun}.`);
  ensure(
    table.open.filter((row) => row.owner === owner).length < MAX_OPEN_ROWS_PER_OWNER,
    'limit',
    `You have ${MAX_OPEN_ROWS_PER_OWNER} open already. Finish one ${table.noun} first.`,
  );
  const row = { id: table.nextId, owner, status: 'open', ...fields };
  table.nextId += 1;
  table.open.push(row);
  return row;
}

function getRow(table, id) {
  const hasId = (row) => row.id === id;
  const row = table.open.find(hasId) ?? table.closed.find(hasId);
  ensure(id < table.nextId, 'not-found', `There is no ${table.noun} ${id}.`);
  ensure(row, 'closed', `The ${table.noun} ${id} is closed, and too old to be on record.`);
  return row;
}

function getOpenRow(table, id) {
  const row = getRow(table, id);
  ensure(row.status === 'open', 'closed', `The ${table.noun} ${id} is already ${row.status}.`);
  return row;
}

function closeRow(table, row, status) {
  row.status = status;
  table.open = table.open.filter(({ id }) => id !== row.id);
  table.closed = [...table.closed, row].slice(-MAX_CLOSED_ROWS);
}

module.exports = { addRow, closeRow, createTable, getOpenRow, getRow };
